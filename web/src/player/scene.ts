// The picture, at the screen's own resolution, and a hidden button for each of its handles so that Tab can reach them.
import { h, whenChanged } from "../dom";
import type { Event } from "../protocol";

const MOST_PIXELS = 4096; // along a side

export class Scene {
  readonly canvas = h("canvas", {
    tabIndex: 0,
    role: "application",
    "aria-label": "The scene. Space pauses, R restarts, the arrows pan, and question mark lists the tools.",
  });
  private readonly handles = h("div.unseen");
  readonly element = h("div.scene", {}, this.canvas, this.handles);
  private readonly context = this.canvas.getContext("bitmaprenderer");

  constructor(
    private readonly send: (event: Event) => void,
    resized: () => void,
  ) {
    new ResizeObserver(resized).observe(this.element);
    const watchDensity = (): void => {
      const changed = (): void => {
        watchDensity();
        resized();
      };
      matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener("change", changed, { once: true });
    };
    watchDensity();
  }

  /** In CSS pixels, and in the screen's. */
  measure(): { width: number; height: number; pixels: [number, number] } {
    const box = this.element.getBoundingClientRect();
    const [width, height] = [Math.max(box.width, 64), Math.max(box.height, 64)];
    const density = Math.min(devicePixelRatio, MOST_PIXELS / Math.max(width, height));
    return { width, height, pixels: [Math.round(width * density), Math.round(height * density)] };
  }

  show(picture: ImageBitmap | null): void {
    if (picture && (picture.width !== this.canvas.width || picture.height !== this.canvas.height))
      Object.assign(this.canvas, { width: picture.width, height: picture.height });
    this.context?.transferFromImageBitmap(picture);
  }

  readonly setCharts = whenChanged((titles: string[]) =>
    this.canvas.setAttribute("aria-description", titles.map((title) => `A chart: ${title}.`).join(" ")),
  );

  /** Keeps the buttons that are still wanted, so that the focus stays on one. */
  readonly setHandles = whenChanged((names: string[]) => {
    const buttons = [...this.handles.children] as HTMLElement[];
    for (const old of buttons) if (!names.includes(old.dataset.handle ?? "")) old.remove();
    for (const handle of names.filter((name) => !buttons.some((old) => old.dataset.handle === name)))
      this.handles.append(
        h("div", {
          tabIndex: 0,
          role: "application",
          "data-handle": handle,
          "aria-label": `${handle}, in the scene. The arrows move it, or Enter presses it.`,
          onfocus: () => this.send({ type: "focus", handle }),
          onblur: () => this.send({ type: "focus" }),
        }),
      );
  });
}
