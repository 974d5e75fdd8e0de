// The lines that a script prints, as text that a screen reader announces, and in the browser's console.
import { h } from "../dom";
import type { Line } from "../protocol";

const MOST_LINES = 1000;
const ECHO_BATCH = 100; // lines
const ECHO_PAUSE = 50; // ms between batches: an open console is slow, and a flood would freeze the page
const LONGEST_LINE = 2000;

export class Log {
  readonly element = h("div.log", { role: "log", "aria-label": "Printed output" });
  private unechoed: Line[] = [];
  private pausing = false;

  private echo(): void {
    this.pausing = this.unechoed.length >= ECHO_BATCH;
    for (const { text, error } of this.unechoed.splice(0, ECHO_BATCH)) console[error ? "error" : "log"](text);
    if (this.pausing) setTimeout(() => this.echo(), ECHO_PAUSE);
  }

  stopEcho(): void {
    this.unechoed = [];
  }

  clear(): void {
    this.element.replaceChildren();
  }

  add(lines: Line[]): void {
    this.unechoed = this.unechoed.concat(lines);
    if (!this.pausing) this.echo();
    const log = this.element;
    const following = log.scrollTop + log.clientHeight > log.scrollHeight - 24;
    for (const { text, error } of lines.slice(-MOST_LINES))
      log.append(h(error ? "div.error" : "div", {}, text.slice(0, LONGEST_LINE) || " "));
    while (log.childElementCount > MOST_LINES) log.firstElementChild?.remove();
    if (following) log.scrollTop = log.scrollHeight;
  }
}
