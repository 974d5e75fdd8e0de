// The mouse, a pen and fingers, as the window's events. One finger is the left button, and two pan and zoom.
import type { Event } from "../protocol";

const BUTTONS = ["left", "middle", "right"];
const FINGER_REACH = 12; // points beyond a handle
const SECOND_FINGER = 90; // ms that a finger waits for another, so that a pinch throws nothing
const SLOP = 10; // points that it may move meanwhile

interface Place {
  x: number;
  y: number;
}

export class Pointers {
  /** The left button and one finger orbit, as the right button does. */
  orbits = false;
  private readonly fingers = new Map<number, Place>();
  /** The first finger, until it is known to be alone. */
  private waiting?: Place & { timer: number };
  private held?: string;
  private last: Place = { x: 0, y: 0 };

  constructor(
    private readonly canvas: HTMLElement,
    private readonly send: (event: Event) => void,
    takesWheel: () => boolean,
  ) {
    canvas.addEventListener("pointerdown", (event) => this.down(event));
    canvas.addEventListener("pointermove", (event) => this.move(event));
    canvas.addEventListener("pointerup", (event) => this.up(event));
    canvas.addEventListener("pointercancel", (event) => this.up(event));
    canvas.addEventListener("contextmenu", (event) => event.preventDefault());
    canvas.addEventListener("wheel", (event) => takesWheel() && this.wheel(event), { passive: false });
  }

  private placeOf(event: MouseEvent): Place {
    const box = this.canvas.getBoundingClientRect();
    return { x: event.clientX - box.left, y: event.clientY - box.top };
  }

  private point(type: string, place: Place, more: Partial<Event> = {}): void {
    this.last = { x: place.x, y: place.y };
    this.send({ shift: false, ...more, ...this.last, type });
  }

  private press(place: Place, button: string, more: Partial<Event>): void {
    this.held = this.orbits && button === "left" ? "right" : button;
    this.point("move", place, more);
    this.point("press", place, { ...more, button: this.held });
  }

  private release(place: Place, shift = false): void {
    if (this.held) this.point("release", place, { button: this.held, shift });
    this.held = undefined;
  }

  /** Ends the wait, with a press if the finger was alone. */
  private settle(alone: boolean): void {
    const finger = this.waiting;
    clearTimeout(finger?.timer);
    this.waiting = undefined;
    if (finger && alone) this.press(finger, "left", { reach: FINGER_REACH });
  }

  private down(event: PointerEvent): void {
    const place = this.placeOf(event);
    this.canvas.setPointerCapture(event.pointerId);
    this.canvas.focus({ preventScroll: true });
    if (event.pointerType !== "touch")
      return this.press(place, BUTTONS[event.button] ?? "middle", { shift: event.shiftKey });
    this.fingers.set(event.pointerId, place);
    this.settle(false);
    this.release(this.last);
    if (this.fingers.size === 1) this.waiting = { ...place, timer: setTimeout(() => this.settle(true), SECOND_FINGER) };
  }

  private spread(): Place & { size: number } {
    const [a = this.last, b = a] = this.fingers.values();
    return { x: (a.x + b.x) / 2, y: (a.y + b.y) / 2, size: Math.max(Math.hypot(a.x - b.x, a.y - b.y), 1) };
  }

  private move(event: PointerEvent): void {
    const place = this.placeOf(event);
    if (event.pointerType !== "touch") return this.point("move", place, { shift: event.shiftKey });
    if (!this.fingers.has(event.pointerId)) return;
    const before = this.spread();
    this.fingers.set(event.pointerId, place);
    if (this.fingers.size > 1) {
      const { x, y, size } = this.spread();
      return this.send({ type: "pinch", x, y, dx: x - before.x, dy: y - before.y, factor: size / before.size });
    }
    if (this.waiting && Math.hypot(place.x - this.waiting.x, place.y - this.waiting.y) > SLOP) this.settle(true);
    if (this.held) this.point("move", place);
  }

  private up(event: PointerEvent): void {
    const cancelled = event.type === "pointercancel";
    this.fingers.delete(event.pointerId);
    this.settle(!cancelled);
    this.release(cancelled ? this.last : this.placeOf(event), event.shiftKey);
  }

  private wheel(event: WheelEvent): void {
    event.preventDefault();
    const notches = -event.deltaY / (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 100 : 3);
    // A browser reports a pinch on a trackpad as the wheel with Ctrl.
    const factor = Math.exp(Math.max(-0.3, Math.min(notches, 0.3)));
    if (event.ctrlKey) this.send({ type: "pinch", ...this.placeOf(event), dx: 0, dy: 0, factor });
    else if (notches) this.send({ type: "wheel", amount: notches });
  }
}
