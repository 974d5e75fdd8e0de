// A game controller, with SDL's names. A browser has to be asked for its state, so that is done only while there is one.
import type { Event } from "../protocol";

const AXES = ["leftx", "lefty", "rightx", "righty"];
const BUTTONS = (
  "a b x y leftshoulder rightshoulder lefttrigger righttrigger back start leftstick rightstick " +
  "dpup dpdown dpleft dpright guide"
).split(" ");

export function listenToGamepads(send: (event: Event) => void): void {
  const known = new Map<string, number>();
  let frame = 0;

  function note(name: string | undefined, value: number, isAxis: boolean): void {
    if (!name || value === (known.get(name) ?? 0)) return;
    known.set(name, value);
    if (isAxis) send({ type: "axis", name, value });
    else send({ type: value ? "key" : "keyup", key: `pad ${name}` });
  }

  function poll(): void {
    const pad = navigator.getGamepads().find((each) => each?.mapping === "standard");
    AXES.forEach((name, i) => note(name, pad?.axes[i] ?? 0, true));
    BUTTONS.forEach((name, i) => {
      const isAxis = name.endsWith("trigger");
      note(name, Number((isAxis ? pad?.buttons[i]?.value : pad?.buttons[i]?.pressed) ?? 0), isAxis);
    });
    frame = pad ? requestAnimationFrame(poll) : 0;
  }

  addEventListener("gamepadconnected", () => frame || poll());
}
