// Runs the program away from the page, which can then stop it whatever it is doing. It answers one request at a time.
import load, { type Program } from "emscripten";
import type { Event, Post, Reply, Request } from "../protocol";
import { Disk } from "./disk";
import { makeHost } from "./host";
import { Outbox } from "./outbox";
import { Painter } from "./painter";

const RESIDENT = -1; // what lob_start returns for a program that takes events

const outbox = new Outbox();
const painter = new Painter();
const encoder = new TextEncoder();
let program: Program;
let disk: Disk;

function relay(post: Post): void {
  if (post.type === "working") return outbox.send();
  if (post.type === "restarting") outbox.endLines();
  if (post.type === "download") {
    post.bytes = disk.read(post.file);
    if (post.exported && post.bytes) disk.remove(post.file);
  }
  outbox.post(post);
}

async function boot(engine: WebAssembly.Module): Promise<void> {
  program = await new Promise<Program>((resolve, reject) => {
    load({
      stdin: () => null,
      instantiateWasm: (imports, done) => WebAssembly.instantiate(engine, imports).then(done, reject),
    }).then(resolve, reject);
  });
  program.host = makeHost(program, painter, outbox, relay);
  disk = new Disk(program.FS, (bytes, error) => outbox.print(bytes, error));
}

/** Calls a function of core/app/web/main.c. */
function call(name: "_lob_start" | "_lob_call", words: string[]): number {
  const texts = words.map((word) => encoder.encode(word + "\0"));
  const list = program._malloc(texts.reduce((sum, text) => sum + 4 + text.length, 0));
  if (!list) throw new Error("not enough memory");
  let at = list + 4 * texts.length;
  for (const [i, text] of texts.entries()) {
    program.HEAPU32[list / 4 + i] = at;
    program.HEAPU8.set(text, at);
    at += text.length;
  }
  const result = program[name](list, texts.length);
  program._free(list);
  return result;
}

/** As scripts/lob/window/browser.lua reads them. */
const wordsOf = (event: Event): string[] =>
  Object.entries(event).flatMap(([name, value]) => [name, (typeof value).charAt(0) + String(value)]);

async function serve(request: Request): Promise<Reply["outcome"]> {
  if (request.start) await boot(request.start.engine);
  if (request.files) disk.fill(request.files);
  painter.pixels = request.pixels;
  const status = request.start ? call("_lob_start", request.start.words) : RESIDENT;
  if (status !== RESIDENT) return { status: Number.isNaN(status) ? 1 : status };
  let due = 0;
  for (const event of request.events) {
    due = call("_lob_call", wordsOf(event));
    if (Number.isNaN(due)) return { status: 1 };
  }
  return due ? "moving" : "still";
}

/** Emscripten throws an object with a status when the program exits. */
function outcomeOf(thrown: unknown): Reply["outcome"] {
  const status = (thrown as { status?: unknown } | null)?.status;
  return typeof status === "number" ? { status } : { crash: String(thrown) };
}

onmessage = async ({ data }: MessageEvent<Request>) => {
  const outcome = await serve(data).catch(outcomeOf);
  if (outcome !== "moving") outbox.endLines();
  outbox.send({ outcome, written: typeof outcome === "string" ? disk.news() : undefined });
};
