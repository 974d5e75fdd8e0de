import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const BUILD = join(ROOT, "build");
export const SITE = join(BUILD, "web");
export const LOB = join(BUILD, "lob");

export const siteFiles = (): string[] =>
  (readdirSync(SITE, { recursive: true }) as string[]).filter((name) => statSync(join(SITE, name)).isFile()).sort();

export const FIRST_SCENE_FILES = ["index.html", "playground.js", "playground.css", "engine.js"];

/** The megabytes of these files of the site, gzipped. */
export const compressedSize = (names: string[]): number =>
  names.reduce((sum, name) => sum + gzipSync(readFileSync(join(SITE, name))).length, 0) / 1e6;
