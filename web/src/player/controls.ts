// A slider, a switch, a list or a field for each lob.param.
import { h, icon, whenChanged } from "../dom";
import type { Control, Event } from "../protocol";

type Send = (event: Event) => void;

interface Row {
  element: HTMLElement;
  show(control: Control): void;
}

const labelOf = (control: Control): string => control.name.replaceAll("_", " ");

/** What is being typed is left alone. Once it is sent, the field shows the value that the script took. */
function field(control: Control, send: Send): Row {
  let typing = false;
  const input = h("input", {
    type: "text",
    "aria-label": control.kind === "number" ? `${labelOf(control)}, exact value` : labelOf(control),
    autocapitalize: "off",
    spellcheck: false,
    onfocus: () => input.select(),
    oninput: () => (typing = true),
    onblur: () => (typing = false),
    onchange() {
      typing = false;
      send({ type: "set", name: control.name, value: input.value });
    },
  });
  return {
    element: input,
    show({ text }) {
      if (!typing && input.value !== text) input.value = text;
    },
  };
}

function slider(control: Control, send: Send): Row {
  const slide = (dragging: boolean) => () =>
    send({ type: "slide", name: control.name, value: range.valueAsNumber, dragging });
  const range = h("input", {
    type: "range",
    min: String(control.min),
    max: String(control.max),
    step: String(control.step),
    "aria-label": labelOf(control),
    oninput: slide(true),
    onchange: slide(false),
  });
  const exact = field(control, send);
  const onclick = (): void => {
    range.focus();
    send({ type: "reset", name: control.name });
  };
  const name = h("button.name", { type: "button", onclick }, h("span", {}, labelOf(control)), icon("restart"));
  const unit = control.unit && h("span.unit", {}, control.unit);
  return {
    element: h("div.control.number", {}, name, exact.element, unit, range),
    show(now) {
      exact.show(now);
      name.disabled = !now.changed;
      name.title = now.changed ? `Reset ${labelOf(control)} to the script's value` : labelOf(control);
      name.setAttribute("aria-label", name.title);
      name.setAttribute("aria-hidden", String(!now.changed));
      range.value = now.text;
      range.setAttribute("aria-valuetext", now.shown);
    },
  };
}

function rowFor(control: Control, send: Send): Row {
  if (control.kind === "number") return slider(control, send);
  const set = (value: string): void => send({ type: "set", name: control.name, value });
  let row: Row;
  if (control.kind === "boolean") {
    const box = h("input", { type: "checkbox", role: "switch", onchange: () => set(String(box.checked)) });
    row = { element: box, show: ({ text }) => (box.checked = text === "true") };
  } else if (control.kind === "choice") {
    const options = (control.choices ?? []).map(({ text, shown }) => h("option", { value: text }, shown));
    const list = h("select", { onchange: () => set(list.value) }, ...options);
    row = { element: list, show: ({ text }) => list.value === text || (list.value = text) };
  } else {
    row = field(control, send);
  }
  return { ...row, element: h("label.control", {}, h("span.name", {}, labelOf(control)), row.element) };
}

export class Controls {
  readonly element = h("div.controls", { role: "group", "aria-label": "Controls", hidden: true });
  /** By all of a control but its value, so that a row, with its focus and any drag, outlasts a rerun. */
  private rows = new Map<string, Row>();

  constructor(private readonly send: Send) {}

  private readonly arrange = whenChanged((shapes: Control[]) => {
    const keyed = shapes.map((shape) => [JSON.stringify(shape), shape] as const);
    const rows = new Map(keyed.map(([key, shape]) => [key, this.rows.get(key) ?? rowFor(shape, this.send)]));
    for (const [key, row] of this.rows) if (!rows.has(key)) row.element.remove();
    this.rows = rows;
    [...rows.values()].forEach(({ element }, i) => {
      if (this.element.children[i] !== element) this.element.insertBefore(element, this.element.children[i] ?? null);
    });
  });

  show(controls: Control[], hidden: boolean): void {
    this.arrange(controls.map((control) => ({ ...control, text: "", shown: "", changed: false })));
    [...this.rows.values()].forEach((row, i) => controls[i] && row.show(controls[i]));
    this.element.hidden = hidden || controls.length === 0;
  }
}
