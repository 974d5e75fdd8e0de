import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const BUILD = join(ROOT, "build");
export const SITE = join(BUILD, "web");
export const LOB = join(BUILD, "lob");

export const siteFiles = (): string[] =>
  (readdirSync(SITE, { recursive: true }) as string[]).filter((name) => statSync(join(SITE, name)).isFile()).sort();
