// The user's scripts, kept in the browser. This is a stored format: docs/browser.md describes it.
// Text goes to localStorage, which takes it before the keystroke's handler returns. Files are larger, and go to IndexedDB.
import { createStore, del, get, set } from "idb-keyval";
import type { Files } from "../protocol";

const PREFIX = "lob/1/script/";

export interface Saved {
  id: string;
  name: string;
  source: string;
  settings: [string, string][];
  hasFiles: boolean;
  /** ms since 1970 */
  edited: number;
}

let database: ReturnType<typeof createStore> | undefined;
const filesStore = (): ReturnType<typeof createStore> => (database ??= createStore("lob", "files"));

export const newId = (): string =>
  crypto.getRandomValues(new Uint32Array(2)).reduce((id, n) => id + n.toString(36), "");

export function load(id: string): Saved | undefined {
  try {
    const saved = JSON.parse(localStorage.getItem(PREFIX + id) ?? "") as Saved;
    return typeof saved.name === "string" && typeof saved.source === "string" ? { ...saved, id } : undefined;
  } catch {
    return undefined;
  }
}

/** The newest first. There are none where the browser forbids storage. */
export function list(): Saved[] {
  try {
    return Object.keys(localStorage)
      .flatMap((key) => (key.startsWith(PREFIX) && load(key.slice(PREFIX.length))) || [])
      .sort((a, b) => b.edited - a.edited);
  } catch {
    return [];
  }
}

/** Throws if the browser has no room, or forbids it. */
export function save({ id, ...saved }: Saved): void {
  localStorage.setItem(PREFIX + id, JSON.stringify(saved));
}

export async function loadFiles(saved: Saved): Promise<Files> {
  return (saved.hasFiles && (await get<Files>(saved.id, filesStore()))) || (new Map() as Files);
}

export const saveFiles = async (id: string, files: Files): Promise<void> => set(id, files, filesStore());

export async function remove(saved: Saved): Promise<void> {
  localStorage.removeItem(PREFIX + saved.id);
  if (saved.hasFiles) await del(saved.id, filesStore());
}

/** `name`, or with a number if another saved script has it. */
export function unusedName(name: string, id: string): string {
  const taken = list().flatMap((saved) => (saved.id === id ? [] : saved.name));
  let unused = name;
  for (let number = 2; taken.includes(unused); number++) unused = name.replace(/(_\d+)?\.lua$/, `_${number}.lua`);
  return unused;
}

/** Calls `changed` when another tab saves or deletes a script. */
export function watch(changed: (id: string) => void): void {
  addEventListener("storage", ({ key }) => key?.startsWith(PREFIX) && changed(key.slice(PREFIX.length)));
}
