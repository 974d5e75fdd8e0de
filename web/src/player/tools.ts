// The Tools menu: the window's commands with their keys, and what can be downloaded.
import { button, h, whenChanged } from "../dom";
import { Menu } from "../menu";
import type { Command, Commands, Event, State } from "../protocol";

const EXPORTS = { png: "Picture as PNG", svg: "Picture as SVG", arcs: "Arcs as CSV", records: "Records as CSV" };
/** The keys whose commands export. */
export const EXPORT_KEYS: Record<string, string> = { p: "png", w: "arcs" };

const keyCap = (key?: string): HTMLElement | undefined =>
  key ? h("kbd", { "aria-hidden": "true" }, key.charAt(0).toUpperCase() + key.slice(1)) : undefined;
const section = (title: string, ...items: (HTMLElement | false)[]): HTMLElement =>
  h("section", {}, h("h2", {}, title), ...items);

function ownSwitch(label: string, set: (on: boolean) => void): HTMLElement {
  const box = h("input", { type: "checkbox", onchange: () => set(box.checked) });
  return h("label", {}, box, h("span", {}, label));
}

export class Tools {
  readonly menu = new Menu("Tools", "tools");
  private readonly boxes = new Map<string, HTMLInputElement>();
  private records?: HTMLElement;

  constructor(
    private readonly send: (event: Event) => void,
    /** What the switches that are the page's own do. */
    private readonly switches: Record<"orbit" | "log", (on: boolean) => void>,
  ) {
    this.menu.element.classList.add("tools");
  }

  private action({ label, key }: Command): HTMLElement {
    const item = button(label, () => this.send({ type: "command", name: key }));
    item.append(keyCap(key) ?? "");
    return item;
  }

  private tool({ label, key }: Command): HTMLElement {
    const box = h("input", { type: "checkbox", onchange: () => this.send({ type: "command", name: key }) });
    this.boxes.set(label, box);
    return h("label", {}, box, h("span", {}, label), keyCap(key));
  }

  private downloads(): HTMLElement[] {
    return Object.entries(EXPORTS).map(([what, label]) => {
      const item = this.menu.item(label, () => this.send({ type: "export", what }));
      item.append(keyCap(Object.keys(EXPORT_KEYS).find((key) => EXPORT_KEYS[key] === what)) ?? "");
      if (what === "records") this.records = item;
      return item;
    });
  }

  private toggleFullScreen(): void {
    if (document.fullscreenElement) void document.exitFullscreen();
    else void this.menu.element.closest(".player")?.requestFullscreen();
  }

  readonly setCommands = whenChanged((commands: Commands) => {
    const actions = (list: Command[]): HTMLElement[] =>
      list.filter(({ key }) => !(key in EXPORT_KEYS)).map((command) => this.action(command));
    this.menu.panel.replaceChildren(
      section(
        "Show",
        ...commands.tools.map((command) => this.tool(command)),
        ownSwitch("All printed lines", this.switches.log),
      ),
      section(
        "Camera",
        ...actions(commands.camera),
        ownSwitch("Dragging orbits", this.switches.orbit),
        h("p", {}, "Drag to pan, and right drag to orbit. Pinch or use the wheel to zoom."),
      ),
      section("Download", ...this.downloads()),
      section(
        "Window",
        ...actions(commands.other),
        document.fullscreenEnabled && this.menu.item("Full screen", () => this.toggleFullScreen()),
      ),
      section("Time", ...actions(commands.time)),
    );
  });

  show(state: State): void {
    for (const [label, box] of this.boxes) box.checked = state.tools.includes(label);
    if (this.records) this.records.hidden = !state.recorded;
  }
}
