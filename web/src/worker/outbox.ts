// Gathers the next reply. It is bounded, so that no script can flood the page.
import type { Line, Post, Reply, Sound } from "../protocol";

const LONGEST_LINE = 100_000;
const BURST = 20_000; // lines that may be printed at once
const LINES_A_SECOND = 1000; // and after that
const LAST_LINES = 20; // of each reply, which go whatever has gone before
const MOST_POSTS = 100;
const MOST_SOUNDS = 16;

export class Outbox {
  private reply: Reply = { news: [], sounds: [] };
  private lines: Line[] = [];
  /** Lines past the allowance, of which only the last are kept. */
  private readonly spare: Line[] = [];
  private dropped = 0;
  private allowance = BURST;
  private counted = performance.now();
  private readonly streams = [false, true].map((error) => ({ error, decoder: new TextDecoder(), rest: "" }));

  print(bytes: Uint8Array, error: boolean): void {
    for (const stream of this.streams.filter((each) => each.error === error)) {
      const parts = (stream.rest + stream.decoder.decode(bytes, { stream: true })).split("\n");
      stream.rest = parts.pop() ?? "";
      if (stream.rest.length > LONGEST_LINE) {
        parts.push(stream.rest);
        stream.rest = "";
      }
      for (const text of parts) this.add({ text: text.slice(0, LONGEST_LINE), error });
    }
  }

  /** A long line counts as several. */
  private add(line: Line): void {
    this.allowance = Math.max(0, this.allowance - 1 - line.text.length / 200);
    (this.allowance > 0 ? this.lines : this.spare).push(line);
    if (this.spare.length > LAST_LINES && this.spare.shift()) this.dropped++;
  }

  private closeLines(): void {
    if (this.dropped) this.lines.push({ text: `… ${this.dropped} lines are left out`, error: true });
    this.lines.push(...this.spare.splice(0));
    if (this.lines.length) this.reply.news.push({ type: "lines", lines: this.lines });
    [this.lines, this.dropped] = [[], 0];
  }

  /** Ends any line that has no newline yet. */
  endLines(): void {
    for (const stream of this.streams) if (stream.rest) this.print(Uint8Array.of(10), stream.error);
  }

  post(post: Post): void {
    this.closeLines();
    if (this.reply.news.length < MOST_POSTS) this.reply.news.push(post);
  }

  play(sound: () => Sound): void {
    if (this.reply.sounds.length < MOST_SOUNDS) this.reply.sounds.push(sound());
  }

  show(picture: ImageBitmap): void {
    this.reply.picture?.close();
    this.reply.picture = picture;
  }

  send(ending: Pick<Reply, "outcome" | "written"> = {}): void {
    this.closeLines();
    const now = performance.now();
    this.allowance = Math.min(BURST, this.allowance + ((now - this.counted) / 1000) * LINES_A_SECOND);
    this.counted = now;
    const reply = { ...this.reply, ...ending };
    this.reply = { news: [], sounds: [] };
    postMessage(reply, reply.picture ? [reply.picture] : []);
  }
}
