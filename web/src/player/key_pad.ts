// Buttons that stand for the keys that a script uses, on a screen that has only fingers.
import { h, whenChanged } from "../dom";
import type { Event, Files } from "../protocol";

const MOST_KEYS = 8;
/** As in `event.key == "left"` and `lob.down "left"`. */
const MENTION = /(?:\bkey\s*[=~]=|\.down\s*\(?)\s*["']([\w ]{1,12})["']/g;
const CAPS = new Map(Object.entries({ left: "←", up: "↑", down: "↓", right: "→", return: "Enter" }));
const SAME_AS = Object.entries({ w: "up", a: "left", s: "down", d: "right" });

export class KeyPad {
  readonly element = h("div.key-pad");
  private named: string[] = [];

  constructor(private readonly send: (event: Event) => void) {}

  private button(key: string): HTMLElement {
    const hold = (type: string) => (event: PointerEvent) => {
      event.preventDefault();
      this.send({ type, key, repeated: false, shift: false, unbound: true });
    };
    const handlers = { onpointerdown: hold("key"), onpointerup: hold("keyup"), onpointercancel: hold("keyup") };
    const cap = CAPS.get(key) ?? key.charAt(0).toUpperCase() + key.slice(1);
    return h("button", { type: "button", "aria-label": `${key} key`, oncontextmenu: () => false, ...handlers }, cap);
  }

  private readonly arrange = whenChanged((keys: string[]) =>
    this.element.replaceChildren(...keys.map((key) => this.button(key))),
  );

  /** Notes the keys that the script's text names. */
  read(files: Files): void {
    const texts = [...files].flatMap(([name, bytes]) => (name.endsWith(".lua") ? new TextDecoder().decode(bytes) : []));
    this.named = texts.flatMap((text) => [...text.matchAll(MENTION)].map(([, key = ""]) => key));
  }

  show(polled: string[]): void {
    const keys = new Set([...this.named, ...polled].filter((key) => !/^(mouse|pad) /.test(key)));
    for (const [letter, arrow] of SAME_AS) if (keys.has(arrow)) keys.delete(letter);
    this.arrange([...[...CAPS.keys()].filter((key) => keys.delete(key)), ...keys].slice(0, MOST_KEYS));
  }
}
