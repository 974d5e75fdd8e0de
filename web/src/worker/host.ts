// The functions of core/platform/web/page.h. They are all that the program can reach outside its own memory and disk.
import type { Program } from "emscripten";
import type { Post } from "../protocol";
import type { Outbox } from "./outbox";
import type { Painter } from "./painter";

const decoder = new TextDecoder();

export function makeHost(program: Program, painter: Painter, outbox: Outbox, post: (post: Post) => void): object {
  const text = (at: number): string => decoder.decode(program.HEAPU8.subarray(at, program.HEAPU8.indexOf(0, at)));
  const points = (at: number, count: number): Float64Array => program.HEAPF64.subarray(at / 8, at / 8 + 2 * count);
  return {
    post: (json: number) => post(JSON.parse(text(json)) as Post),
    begin: painter.begin.bind(painter),
    end(pixels: number, width: number, height: number) {
      if (!pixels) outbox.show(painter.takeWindow());
      else if (width && height) program.HEAPU8.set(painter.read(width, height), pixels);
    },
    line: (at: number, count: number, color: number, width: number, dash: number) =>
      painter.line(points(at, count), color, width, dash),
    polygon: (at: number, count: number, color: number) => painter.polygon(points(at, count), color),
    disc: painter.disc.bind(painter),
    text: (at: number, x: number, y: number, size: number, bold: number, color: number) =>
      painter.text(text(at), x, y, size, !!bold, color),
    image: (corners: number, pixels: number, width: number, height: number, serial: number, blocky: number) =>
      painter.image(
        points(corners, 3),
        serial,
        !!blocky,
        () => new ImageData(new Uint8ClampedArray(program.HEAPU8.buffer, pixels, 4 * width * height), width),
      ),
    clip: (corners: number) => painter.clip(points(corners, 2)),
    begin_backdrop: painter.beginBackdrop.bind(painter),
    end_backdrop: (corners: number) => painter.endBackdrop(points(corners, 3)),
    measure: (at: number, size: number, bold: number) => painter.measure(text(at), size, !!bold),
    decode: (encoding: number, at: number, size: number, into: number) =>
      new TextEncoder().encodeInto(
        new TextDecoder(text(encoding)).decode(program.HEAPU8.subarray(at, at + size)),
        program.HEAPU8.subarray(into, into + 3 * size),
      ).written,
    play: (at: number, size: number, rate: number, volume: number) =>
      outbox.play(() => ({ bytes: program.HEAPU8.slice(at, at + size), rate, volume })),
  };
}
