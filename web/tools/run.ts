// Runs the command line in Chromium: `npm run lob -- run --trust bench/x.lua`. Its disk has the Lua files of the project.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Reply, Request } from "../src/protocol";
import { launch } from "./browser";
import { ROOT, SITE } from "./places";

const names = execFileSync("find", ["bench", "tests", "web/tests", "-name", "*.lua"], { cwd: ROOT, encoding: "utf8" });
const texts = names
  .trim()
  .split("\n")
  .map((name) => [name, readFileSync(join(ROOT, name), "utf8")] as const);
const words = ["lob.cli.main", ...process.argv.slice(2)];

const browser = await launch();
const page = await browser.newPage();
await page.addScriptTag({ path: join(SITE, "engine.js") });
const reply = await page.evaluate(
  async ({ texts, words }) => {
    const { wasm, worker: code } = (globalThis as unknown as { lobEngine: { wasm: string; worker: string } }).lobEngine;
    const packed = (await (await fetch(`data:;base64,${wasm}`)).blob()).stream();
    const engine = await WebAssembly.compile(
      await new Response(packed.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer(),
    );
    const worker = new Worker(URL.createObjectURL(new Blob([code])));
    const files = new Map(texts.map(([name, text]) => [name, new TextEncoder().encode(text)]));
    worker.postMessage({ start: { engine, words }, files, events: [], pixels: [64, 64] } satisfies Request);
    return (await new Promise<MessageEvent<Reply>>((resolve) => worker.addEventListener("message", resolve))).data;
  },
  { texts, words },
);
await browser.close();

for (const line of reply.news.flatMap((news) => (news.type === "lines" ? news.lines : [])))
  console[line.error ? "error" : "log"](line.text);
if (typeof reply.outcome !== "object" || "crash" in reply.outcome) throw new Error(JSON.stringify(reply.outcome));
process.exitCode = reply.outcome.status;
