// The cards over the scene: a problem, word that the script is slow, a passing remark, and written files.
import { button, h, whenChanged } from "../dom";

export const STOPPED = "Stopped.";
const REMARK_TIME = 4000; // ms

export interface Remedy {
  label: string;
  act: () => void;
}

/** A live region has to be in the page before its text is. */
const slot = (role: string): HTMLElement => h("div.slot", { role });

export class Notices {
  private readonly problem = slot("alert");
  private readonly busy = slot("status");
  private readonly remark = slot("status");
  private readonly files = h("div.written");
  readonly element = h("div.notices", {}, this.files, this.remark, this.problem, this.busy);
  private remarkTimer = 0;

  constructor(
    private readonly scene: HTMLElement,
    private readonly fetchFile: (name: string) => void,
  ) {}

  /** Moves the focus to the scene if it is on what is about to go. */
  private fill(place: HTMLElement, ...cards: HTMLElement[]): void {
    if (place.contains(document.activeElement)) this.scene.focus({ preventScroll: true });
    place.replaceChildren(...cards);
  }

  showProblem(text?: string, ...remedies: Remedy[]): void {
    if (!text) return this.fill(this.problem);
    const buttons = remedies.map(({ label, act }) => button(label, act));
    const card = h("div.card.problem", {}, h("p", {}, text), ...buttons);
    card.classList.toggle("calm", text === STOPPED);
    this.fill(this.problem, card);
  }

  showBusy(stop?: () => void): void {
    if (!stop) return this.fill(this.busy);
    this.fill(this.busy, h("div.card", {}, h("p", {}, "The script is working…"), button("Stop", stop, "stop")));
  }

  say(text: string): void {
    this.remark.replaceChildren(h("div.card", {}, h("p", {}, text)));
    clearTimeout(this.remarkTimer);
    this.remarkTimer = setTimeout(() => this.remark.replaceChildren(), REMARK_TIME);
  }

  readonly showFiles = whenChanged((names: string[]) => {
    const buttons = names.map((name) => button(name, () => this.fetchFile(name), "download"));
    buttons.forEach((each, i) => each.setAttribute("aria-label", `Download ${names[i]}`));
    this.fill(this.files, ...buttons);
  });
}
