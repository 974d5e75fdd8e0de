import type { Bytes } from "./protocol";

export const utf8 = (text: string): Bytes => new TextEncoder().encode(text);

export function toBase64(bytes: Uint8Array): string {
  let text = "";
  for (let i = 0; i < bytes.length; i += 8192) text += String.fromCharCode(...bytes.subarray(i, i + 8192));
  return btoa(text);
}

export function fromBase64(text: string): Bytes {
  const characters = atob(text);
  const bytes = new Uint8Array(characters.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = characters.charCodeAt(i);
  return bytes;
}

async function through(bytes: Bytes, ...stages: GenericTransformStream[]): Promise<Bytes> {
  const stream = stages.reduce((input, stage) => input.pipeThrough<Bytes>(stage), new Blob([bytes]).stream());
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

export const gzip = (bytes: Bytes): Promise<Bytes> => through(bytes, new CompressionStream("gzip"));

/** Fails if the bytes are damaged or cut short, or would come to more than `most`. */
export function gunzip(bytes: Bytes, most = Infinity): Promise<Bytes> {
  const limit = new TransformStream<Bytes, Bytes>({
    transform(chunk, out) {
      if ((most -= chunk.length) < 0) out.error(new RangeError("too large"));
      else out.enqueue(chunk);
    },
  });
  return through(bytes, new DecompressionStream("gzip"), limit);
}
