// A button that opens a panel. Escape, or a press or the focus going elsewhere, closes it.
import { button, h, type Icon } from "./dom";

export class Menu {
  readonly panel = h("div.panel", { hidden: true, role: "group" });
  readonly opener: HTMLButtonElement;
  readonly element: HTMLElement;

  constructor(label: string, picture: Icon) {
    this.opener = button(label, () => this.show(this.panel.hidden), picture);
    this.panel.setAttribute("aria-label", label);
    this.element = h("div.menu", {}, this.opener, this.panel);
    this.show(false);
    this.element.addEventListener("keydown", (event) => {
      if (event.key !== "Escape" || this.panel.hidden) return;
      event.stopPropagation();
      this.show(false);
    });
    for (const type of ["pointerdown", "focusin"])
      document.addEventListener(type, (event) => {
        if (!this.element.contains(event.target as Node)) this.hide();
      });
  }

  private hide(): void {
    this.panel.hidden = true;
    this.opener.setAttribute("aria-expanded", "false");
  }

  show(open: boolean): void {
    if (!open && this.panel.contains(document.activeElement)) this.opener.focus();
    if (!open) return this.hide();
    this.panel.hidden = false;
    this.opener.setAttribute("aria-expanded", "true");
  }

  /** A button for the panel, which closes it. */
  item(label: string, act: () => void, picture?: Icon): HTMLButtonElement {
    const choose = (): void => {
      this.show(false);
      act();
    };
    return button(label, choose, picture);
  }
}
