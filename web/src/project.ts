// A script with its files and its controls' values, and the JSON that stands for it in a link or a packed page.
import { fromBase64, toBase64, utf8 } from "./bytes";
import type { Files } from "./protocol";

export interface Project {
  /** The script's file. */
  name: string;
  /** Without it, the script is among the files. */
  source?: string;
  files: Files;
  /** As `--set` would give them. */
  settings: Map<string, string>;
  seed?: number;
}

export function allFiles(project: Project): Files {
  const files = new Map(project.files);
  return project.source === undefined ? files : files.set(project.name, utf8(project.source));
}

export const titleOf = (name: string): string => name.replace(/\.lua$/, "");

/** It has no "<", so it can stand inside a script element. */
export function toJson({ name, source, files, settings, seed }: Project): string {
  const encoded = [...files].map(([file, bytes]) => [file, toBase64(bytes)]);
  return JSON.stringify({ name, source, seed, settings: [...settings], files: encoded }).replaceAll("<", "\\u003c");
}

const isPairs = (list: unknown): list is [string, string][] =>
  Array.isArray(list) &&
  list.every((pair) => Array.isArray(pair) && pair.length === 2 && pair.every((part) => typeof part === "string"));

const isInside = (name: string): boolean => name.split("/").every((part) => !["", ".", ".."].includes(part));

/** Throws if it is anything else. */
export function fromJson(json: string): Project {
  const { name, source, seed, settings, files } = JSON.parse(json) as Record<string, unknown>;
  if (typeof name !== "string" || !isPairs(settings) || !isPairs(files)) throw new Error("it is not a project");
  if (![name, ...files.map(([file]) => file)].every(isInside)) throw new Error("it names a file outside its folder");
  return {
    name,
    source: typeof source === "string" ? source : undefined,
    seed: typeof seed === "number" ? seed : undefined,
    settings: new Map(settings),
    files: new Map(files.map(([file, text]) => [file, fromBase64(text)])),
  };
}
