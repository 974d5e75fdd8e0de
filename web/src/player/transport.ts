// The bar under the scene: play, step, restart, speed and the timeline.
import { h, icon, iconButton, setText, whenChanged } from "../dom";
import type { Clock, Event } from "../protocol";

const SNAP = 4; // CSS pixels within which the timeline goes to a hit

export class Transport {
  readonly element: HTMLElement;
  private clock?: Clock;
  private rates: number[] = [];
  private readonly play = iconButton("Pause", () => this.send({ type: "command", name: "space" }), "pause");
  private readonly rate = h("select", {
    "aria-label": "Speed",
    title: "Speed",
    onchange: () => this.send({ type: "rate", rate: Number(this.rate.value) }),
  });
  private readonly timeline = h("input", {
    type: "range",
    step: "any",
    value: "0",
    "aria-label": "Timeline",
    oninput: () => this.seek(),
  });
  private readonly ticks = h("div.ticks");
  private readonly time = h("span.time", { "aria-hidden": "true" });

  constructor(
    private readonly send: (event: Event) => void,
    restart: () => void,
    tools: HTMLElement,
  ) {
    this.element = h(
      "div.transport",
      { role: "group", "aria-label": "Time" },
      this.play,
      iconButton("Step forward", () => send({ type: "command", name: "." }), "step"),
      iconButton("Restart", restart, "restart"),
      this.rate,
      h("div.timeline", {}, this.ticks, this.timeline),
      this.time,
      tools,
    );
  }

  private seek(): void {
    if (!this.clock) return;
    const time = this.timeline.valueAsNumber;
    const near = (SNAP * (this.clock.last - this.clock.first)) / this.timeline.clientWidth;
    const tick = this.timeline.matches(":active") && this.clock.ticks.find((each) => Math.abs(each - time) < near);
    this.send({ type: "seek", time: tick || time });
  }

  setRates(rates: number[]): void {
    this.rates = rates;
  }

  private readonly showRates = whenChanged(([pace = 1, ...rates]: number[]) => {
    const options = rates.map((rate) => h("option", { value: String(rate) }, `${+(rate * pace).toPrecision(3)}×`));
    this.rate.replaceChildren(...options);
  });

  private readonly showPaused = whenChanged((paused: boolean) => {
    this.play.replaceChildren(icon(paused ? "play" : "pause"));
    this.play.title = paused ? "Play" : "Pause";
    this.play.setAttribute("aria-label", this.play.title);
  });

  private readonly showTicks = whenChanged((percents: number[]) => {
    const marks = percents.map((percent) => {
      const mark = h("i");
      mark.style.left = `${percent}%`;
      return mark;
    });
    this.ticks.replaceChildren(...marks);
  });

  show(clock: Clock): void {
    const { first, last, now } = (this.clock = clock);
    this.showPaused(clock.paused);
    this.showRates([clock.pace, ...this.rates]);
    if (this.rate.value !== String(clock.rate)) this.rate.value = String(clock.rate);
    Object.assign(this.timeline, { min: first, max: last, value: now });
    const shares = clock.ticks
      .map((tick) => (tick - first) / (last - first))
      .filter((share) => share >= 0 && share <= 1);
    this.showTicks(shares.map((share) => Math.round(400 * share) / 4));
    setText(this.time, clock.shown);
    // A screen reader would announce every frame.
    this.timeline.setAttribute("aria-valuetext", clock.paused ? clock.shown.replace(/ s$/, " seconds") : "playing");
  }
}
