// The compiled program and its worker, from engine.js. That is a script, and not a file to fetch, so that the same bytes
// serve the site, a page opened from disk and a packed page.
import { fromBase64, gunzip } from "../bytes";
import { h } from "../dom";

declare global {
  var lobEngine: { wasm: string; worker: string } | undefined;
}

export interface Runtime {
  engine: WebAssembly.Module;
  spawn(): Worker;
}

const TOO_OLD = "This browser is too old for lob, which needs Chrome or Edge 105, Firefox 121 or Safari 16.4.";

async function compile(): Promise<Runtime> {
  if (!("OffscreenCanvas" in globalThis && "DecompressionStream" in globalThis)) throw new Error(TOO_OLD);
  if (!globalThis.lobEngine)
    await new Promise((resolve) =>
      document.head.append(h("script", { src: "engine.js", onload: resolve, onerror: resolve })),
    );
  if (!globalThis.lobEngine) throw new Error("lob's engine did not load. Check the connection, and try again.");
  const url = URL.createObjectURL(new Blob([globalThis.lobEngine.worker], { type: "text/javascript" }));
  const engine = await WebAssembly.compile(await gunzip(fromBase64(globalThis.lobEngine.wasm))).catch(() => {
    throw new Error(`${TOO_OLD} WebAssembly must be switched on.`);
  });
  return { engine, spawn: () => new Worker(url) };
}

let loading: Promise<Runtime> | undefined;

/** After a failure, the next call tries again. */
export function loadRuntime(): Promise<Runtime> {
  loading ??= compile();
  loading.catch(() => (loading = undefined));
  return loading;
}
