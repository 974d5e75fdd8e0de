// The line between the side pane and the scene, which a pointer or the arrow keys move.
import { h } from "../dom";

export function splitter(layout: HTMLElement): HTMLElement {
  let share = 40;
  const line = h("div.splitter", {
    role: "separator",
    tabIndex: 0,
    "aria-label": "Width of the editor",
    "aria-orientation": "vertical",
  });
  function set(percent: number): void {
    share = Math.max(20, Math.min(75, percent));
    layout.style.setProperty("--side", `${share}%`);
    line.setAttribute("aria-valuenow", share.toFixed());
  }
  line.onpointerdown = (event) => line.setPointerCapture(event.pointerId);
  line.onpointermove = (event) =>
    line.hasPointerCapture(event.pointerId) && set((100 * event.clientX) / layout.clientWidth);
  line.onkeydown = ({ key }) => set(share + 5 * (Number(key === "ArrowRight") - Number(key === "ArrowLeft")));
  set(share);
  return line;
}
