// Makes the site in build/web, from build/wasm and with build/lob. `./dev web` builds those first.
import { build, type BuildOptions, type Plugin } from "esbuild";
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { copyFileSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { readApi } from "./api";
import { readManual } from "./manual";
import { readNotices } from "./notices";
import { BUILD, LOB, ROOT, SITE, siteFiles } from "./places";

const source = (name: string): string => join(ROOT, "web/src", name);
const read = (path: string): string => readFileSync(path, "utf8");
const put = (name: string, text: string): void => writeFileSync(join(SITE, name), text);

async function bundle(entry: string, options: BuildOptions = {}): Promise<{ js: string; css: string }> {
  const { outputFiles } = await build({
    entryPoints: [source(entry)],
    bundle: true,
    minify: true,
    target: ["chrome105", "firefox121", "safari16.4"],
    outdir: SITE,
    ...options,
    write: false,
  });
  const text = (ending: string): string => outputFiles.find(({ path }) => path.endsWith(ending))?.text ?? "";
  return { js: text(".js"), css: text(".css") };
}

async function makeEngine(): Promise<void> {
  const worker = await bundle("worker/worker.ts", { alias: { emscripten: join(BUILD, "wasm/lob.js") } });
  const wasm = gzipSync(readFileSync(join(BUILD, "wasm/lob.wasm")), { level: 9 }).toString("base64");
  put("engine.js", `globalThis.lobEngine=${JSON.stringify({ wasm, worker: worker.js }).replaceAll("<", "\\u003c")}`);
}

/** The page that packing fills in. */
async function makePlayer(notices: string): Promise<void> {
  const { js, css } = await bundle("packed.ts");
  const parts: Record<string, string> = {
    "@ICON@": `data:image/svg+xml,${encodeURIComponent(read(join(SITE, "lob.svg")))}`,
    "<!--STYLE-->": `<style>${css}</style>`,
    "<!--SCRIPT-->": `<script>${js}</script>\n<!--\n${notices.replace(/-{2,}/g, "-")}-->`,
  };
  put(
    "player.html",
    read(source("player.html")).replace(/@ICON@|<!--[A-Z]+-->/g, (mark) => parts[mark] ?? mark),
  );
}

async function makePlayground(): Promise<void> {
  const flags = ["--trust", "--set", `folder=${join(SITE, "thumbnails")}`];
  const gallery = execFileSync(LOB, ["run", join(ROOT, "web/tools/gallery.lua"), ...flags], { encoding: "utf8" });
  const { pages, images } = readManual(ROOT);
  for (const image of images) copyFileSync(join(ROOT, "docs", image), join(SITE, "manual", image));
  const api = readApi(read(join(ROOT, "scripts/types/lob.lua")));
  const contents = JSON.stringify({ ...(JSON.parse(gallery) as object), manual: pages, api });
  const builtIn: Plugin = {
    name: "built-in",
    setup(hooks) {
      hooks.onResolve({ filter: /^built-in$/ }, ({ path }) => ({ path, namespace: path }));
      hooks.onLoad({ filter: /./, namespace: "built-in" }, () => ({ contents, loader: "json" }));
    },
  };
  const { js, css } = await bundle("playground/main.ts", {
    plugins: [builtIn],
    loader: { ".lua": "text", ".cs": "text", ".gd": "text" },
  });
  put("playground.js", js);
  put("playground.css", css);
  copyFileSync(source("index.html"), join(SITE, "index.html"));
}

async function makeServiceWorker(): Promise<void> {
  const files = siteFiles();
  const hash = files.reduce((sum, name) => sum.update(readFileSync(join(SITE, name))), createHash("sha256"));
  const define = {
    SITE_FILES: JSON.stringify(files.map((name) => (name === "index.html" ? "./" : name))),
    SITE_HASH: JSON.stringify(hash.digest("hex").slice(0, 16)),
  };
  put("service_worker.js", (await bundle("worker/service_worker.ts", { define })).js);
}

rmSync(SITE, { recursive: true, force: true });
for (const folder of ["manual", "thumbnails/lessons", "thumbnails/games"])
  mkdirSync(join(SITE, folder), { recursive: true });
copyFileSync(join(ROOT, "packaging/lob.svg"), join(SITE, "lob.svg"));
const notices = readNotices();
put("licences.txt", notices.engine + notices.editor);
await makeEngine();
await makePlayer(notices.engine);
await makePlayground();
await makeServiceWorker();
