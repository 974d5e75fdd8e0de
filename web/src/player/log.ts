// The lines that a script prints, as text that a screen reader announces.
import { h } from "../dom";
import type { Line } from "../protocol";

const MOST_LINES = 1000;
const LONGEST_LINE = 2000;

export class Log {
  readonly element = h("div.log", { role: "log", "aria-label": "Printed output" });

  clear(): void {
    this.element.replaceChildren();
  }

  add(lines: Line[]): void {
    const log = this.element;
    const following = log.scrollTop + log.clientHeight > log.scrollHeight - 24;
    for (const { text, error } of lines.slice(-MOST_LINES))
      log.append(h(error ? "div.error" : "div", {}, text.slice(0, LONGEST_LINE) || " "));
    while (log.childElementCount > MOST_LINES) log.firstElementChild?.remove();
    if (following) log.scrollTop = log.scrollHeight;
  }
}
