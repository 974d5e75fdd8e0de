// The licences of what is built into the site, which have to travel with it.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { BUILD, ROOT } from "./places";

const read = (...path: string[]): string => readFileSync(join(...path), "utf8");
const section = (name: string, text: string): string => `======== ${name}\n\n${text.trim()}\n\n`;

const licenceIn = (folder: string): string =>
  read(folder, readdirSync(folder).find((name) => /^licen[cs]e/i.test(name)) ?? "LICENSE");

export function readNotices(): { engine: string; editor: string } {
  const lock = JSON.parse(read(ROOT, "web/package-lock.json")) as { packages: Record<string, { dev?: boolean }> };
  const shipped = Object.keys(lock.packages).filter((folder) => folder && !lock.packages[folder]?.dev);
  return {
    engine: section("lob", read(ROOT, "LICENSE")) + read(BUILD, "wasm/licences.txt"),
    editor: shipped
      .map((folder) => section(folder.replace("node_modules/", ""), licenceIn(join(ROOT, "web", folder))))
      .join(""),
  };
}
