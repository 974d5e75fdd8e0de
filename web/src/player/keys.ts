// The keyboard, as the window's events. Keys have the names that they have on the desktop.
import type { Event } from "../protocol";

const NAMES: Record<string, string> = { " ": "space", Enter: "return", Control: "ctrl", Meta: "gui" };
/** What a focused button or slider uses for itself. */
const CONTROLS_OWN = /^( |Enter|Arrow.*|Home|End|Page.*)$/;

function nameOf({ key, code, location }: KeyboardEvent): string {
  if (code.startsWith("Digit")) return code.slice(5);
  if (location === KeyboardEvent.DOM_KEY_LOCATION_NUMPAD) return `keypad ${key.toLowerCase()}`;
  const side = ["", "left ", "right "][location] ?? "";
  return side + (NAMES[key] ?? key.replace(/^Arrow/, "").toLowerCase());
}

const PUNCTUATION: Record<string, string> = {
  Backquote: "`",
  BracketLeft: "[",
  BracketRight: "]",
  Comma: ",",
  Period: ".",
  Slash: "/",
  Semicolon: ";",
  Quote: "'",
};

/** What a US keyboard has in the key's place. */
const placeOf = ({ code }: KeyboardEvent): string =>
  PUNCTUATION[code] ?? code.replace(/^(Key|Digit)/, "").toLowerCase();

export interface KeyTarget {
  /** True for the scene, and for what stands for its handles. */
  isScene(element: Element): boolean;
  /** The scene's console is open, and completes with Tab. */
  isTyping(): boolean;
  send(event: Event): void;
}

/** Takes the keys pressed inside `root` that its own elements have no use for. */
export function listenToKeys(root: HTMLElement, target: KeyTarget): void {
  const held = new Map<string, Event>(); // by code, since Shift may change the name before the key comes up
  const lift = (code: string, shift: boolean): void => {
    const press = held.get(code);
    if (held.delete(code) && press) target.send({ ...press, type: "keyup", shift });
  };

  root.addEventListener("keydown", (event) => {
    const element = event.target as Element;
    const shortcut = (event.ctrlKey || event.metaKey) && !event.altKey && !["Control", "Meta"].includes(event.key);
    const navigates = event.altKey && event.key.startsWith("Arrow");
    if (shortcut || navigates || /^F\d/.test(event.key) || (event.key === "Tab" && !target.isTyping())) return;
    if (element.matches("input[type=text], select")) return;
    if (!target.isScene(element) && CONTROLS_OWN.test(event.key)) return;
    event.preventDefault();
    const press = {
      type: "key",
      key: nameOf(event),
      place: placeOf(event),
      repeated: event.repeat,
      shift: event.shiftKey,
    };
    held.set(event.code, press);
    target.send(press);
    if ([...event.key].length === 1) target.send({ type: "text", text: event.key });
  });
  addEventListener("keyup", (event) => lift(event.code, event.shiftKey));
  addEventListener("blur", () => [...held.keys()].forEach((code) => lift(code, false)));
}
