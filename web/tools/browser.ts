// Starts the system's Chromium, for the tests and the benchmarks. CHROMIUM names another.
import { execFileSync } from "node:child_process";
import { chromium, type Browser } from "playwright-core";

export function launch(): Promise<Browser> {
  const executablePath =
    process.env.CHROMIUM ?? execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim();
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}
