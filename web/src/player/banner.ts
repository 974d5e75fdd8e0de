// The banner over a lesson's scene: its title, its question, the Fire button and the result.
import { h, whenChanged } from "../dom";
import type { Banner as Words, Event } from "../protocol";

const MARKS = { right: "✓ ", wrong: "✗ " };

export class Banner {
  private readonly words = h("div.words", { role: "status", id: "question" });
  private readonly answers = h("div.question", { role: "group", "aria-labelledby": "question", tabIndex: -1 });
  private readonly fire = h("button.primary.fire", { type: "button", onclick: () => this.send({ type: "fire" }) });
  readonly element = h("section.banner", { hidden: true }, this.fire, this.words, this.answers);

  constructor(
    private readonly send: (event: Event) => void,
    private readonly scene: HTMLElement,
  ) {}

  private choice(text: string, i: number): HTMLElement {
    const onclick = (): void => this.send({ type: "choose", number: i + 1 });
    return h("button", { type: "button", onclick }, h("b", { "aria-hidden": "true" }, `${i + 1}`), h("bdi", {}, text));
  }

  /** A phone's keypad for decimals may have no minus sign, so the field is for any text. */
  private numberForm(unit = ""): HTMLElement {
    const input = h("input", {
      type: "text",
      "aria-label": `Your answer ${unit}`,
      placeholder: "A number",
      autocomplete: "off",
    });
    const onclick = (): void => this.send({ type: "answer", text: input.value });
    input.addEventListener("keydown", ({ key }) => key === "Enter" && onclick());
    return h("div.number", {}, input, h("span", {}, unit), h("button.primary", { type: "button", onclick }, "OK"));
  }

  private readonly showAnswers = whenChanged(({ choices, numeric, unit }: Words) => {
    const answers = numeric ? [this.numberForm(unit)] : (choices ?? []).map((text, i) => this.choice(text, i));
    const hadFocus = this.answers.contains(document.activeElement) || document.activeElement === this.scene;
    this.answers.replaceChildren(...answers);
    const field = matchMedia("(pointer: fine)").matches && this.answers.querySelector("input");
    if (hadFocus) (field || (answers.length ? this.answers : this.scene)).focus({ preventScroll: true });
  });

  readonly show = whenChanged((words?: Words) => {
    const { title, text, detail, note, mark, button, choices, numeric, unit } = words ?? {};
    const line = (tag: "h2" | "p", kind: string, content?: string): HTMLElement | "" =>
      content ? h(`${tag}.${kind}`, { dir: "auto" }, content) : "";
    const alone = !text && !note;
    this.words.replaceChildren(
      line(
        alone ? "h2" : "p",
        alone ? "headline" : "kicker",
        title ?? (words?.concluded || !text ? undefined : "Predict"),
      ),
      line("h2", words?.concluded ? "headline" : "asked", text),
      line("p", "detail", detail),
      line("p", mark === "right" || mark === "wrong" ? mark : "note", note && (mark ? MARKS[mark] : "") + note),
    );
    if (!button && document.activeElement === this.fire) this.scene.focus({ preventScroll: true });
    this.fire.hidden = !button;
    this.fire.textContent = button ?? "";
    this.element.hidden = !words;
    this.showAnswers(choices || numeric ? { text, choices, numeric, unit } : {});
  });
}
