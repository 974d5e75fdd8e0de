// Files from the user's own disk: chosen, or dropped on the page.
import { h } from "../dom";
import type { Files } from "../protocol";
import { scriptName, type Script } from "./document";

const MOST_BYTES = 64 * 2 ** 20; // of a project's files
const MOST_SCRIPT_BYTES = 2 * 2 ** 20;

export const isScript = (file: File): boolean => /\.lua$/i.test(file.name);

export function chooseFiles(chosen: (files: File[]) => void): void {
  const input = h("input", { type: "file", multiple: true, onchange: () => chosen([...(input.files ?? [])]) });
  input.click();
}

export function listenToDrops(dropped: (files: File[]) => void): void {
  for (const type of ["dragover", "dragleave", "drop"] as const) {
    const listen = (event: DragEvent): void => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      event.stopPropagation(); // or the editor would paste the file's text
      document.body.classList.toggle("dropping", type === "dragover");
      if (type === "drop") dropped([...event.dataTransfer.files]);
    };
    addEventListener(type, listen, true);
  }
}

/** A copy of `files` with these too. Throws an error that is fit to show. */
export async function withFiles(files: Files, added: File[]): Promise<Files> {
  const all = new Map(files);
  for (const file of added) {
    all.delete(file.name);
    if ([...all.values()].reduce((sum, bytes) => sum + bytes.length, file.size) > MOST_BYTES)
      throw new Error(`${file.name} is too large: a script's files may come to 64 MB.`);
    const bytes = await file.arrayBuffer().catch(() => {
      throw new Error(`${file.name} can't be read. If it is a folder, choose the files in it.`);
    });
    all.set(file.name, new Uint8Array(bytes));
  }
  return all;
}

/** Throws an error that is fit to show. */
async function readText(file: File): Promise<string> {
  if (file.size > MOST_SCRIPT_BYTES) throw new Error(`${file.name} is too large: a script may have 2 MB.`);
  try {
    const text = new TextDecoder("utf-8", { fatal: true }).decode(await file.arrayBuffer());
    if (text.includes("\0")) throw new Error();
    return text;
  } catch {
    throw new Error(`${file.name} is not UTF-8 text. Save it as UTF-8, and open it again.`);
  }
}

/** Of several .lua files, the script is one that no other requires. The rest go with it. */
export async function readScript(files: File[]): Promise<Script> {
  const scripts = await Promise.all(
    files.filter(isScript).map(async (file) => ({ file, source: await readText(file) })),
  );
  const required = scripts.flatMap(({ source }) =>
    [...source.matchAll(/require[\s(]*["']([^"']+)/g)].map((match) => `${match[1]}.lua`),
  );
  const main = scripts.find(({ file }) => !required.includes(file.name)) ?? scripts[0];
  if (!main)
    throw new Error(
      "That is neither a .lua file nor measurements. Images and sounds go with a script, so open or start one first.",
    );
  const others = files.filter((file) => file !== main.file);
  return {
    name: scriptName(main.file.name),
    source: main.source,
    settings: new Map(),
    files: await withFiles(new Map(), others),
  };
}
