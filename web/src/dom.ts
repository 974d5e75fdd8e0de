// Building elements. Strings always become text, never markup.

type Child = Node | string | false | undefined;
type Properties<Tag extends keyof HTMLElementTagNameMap> = Partial<
  Omit<HTMLElementTagNameMap[Tag], "style" | "innerHTML" | "outerHTML">
> &
  Record<`aria-${string}` | `data-${string}`, string>;

/** `name` is a tag and its classes, as in "div.card.wide". */
export function h<Tag extends keyof HTMLElementTagNameMap>(
  name: Tag | `${Tag}.${string}`,
  properties: Properties<Tag> = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const [tag, ...classes] = name.split(".");
  const element = document.createElement(tag as Tag);
  element.classList.add(...classes);
  for (const [key, value] of Object.entries(properties)) {
    if (key.includes("-") || key === "role") element.setAttribute(key, value as string);
    else Object.assign(element, { [key]: value as unknown });
  }
  element.append(...children.filter((child) => child !== false && child !== undefined));
  return element;
}

/** Strokes on a grid of 20 by 20. */
const ICONS = {
  play: "M6 4l10 6-10 6z",
  pause: "M7 4v12M13 4v12",
  step: "M5 5l7 5-7 5zM15 5v10",
  restart: "M4.500 7.500A6 6 0 1 1 4 11M4 3.500v4h4",
  stop: "M5.500 5.500h9v9h-9z",
  tools: "M3 6h7m4 0h3M3 14h3m4 0h7M12 4v4M8 12v4",
  code: "M7 6l-4 4 4 4M13 6l4 4-4 4",
  manual: "M10 5.500C8 4 5 4 3 4.500v11c2-.500 5-.500 7 1 2-1.500 5-1.500 7-1v-11c-2-.500-5-.500-7 1v11",
  share: "M10 13V3M6.500 6.500L10 3l3.500 3.500M4 11v6h12v-6",
  download: "M10 3v10M6.500 9.500L10 13l3.500-3.500M4 17h12",
  file: "M5 3h6l4 4v10H5zM11 3v4h4",
  chart: "M3 3v14h14M6 13q4-12 9 0",
  add: "M10 4v12M4 10h12",
  close: "M5 5l10 10M15 5L5 15",
};
export type Icon = keyof typeof ICONS;

export function icon(name: Icon): SVGElement {
  const [svg, path] = ["svg", "path"].map((tag) => document.createElementNS("http://www.w3.org/2000/svg", tag)) as [
    SVGElement,
    SVGElement,
  ];
  svg.setAttribute("viewBox", "0 0 20 20");
  svg.setAttribute("aria-hidden", "true");
  svg.classList.add("icon");
  path.setAttribute("d", ICONS[name]);
  svg.append(path);
  return svg;
}

/** With a picture, the label is dropped where there is no room for it. */
export function button(label: string, onclick: () => void, picture?: Icon): HTMLButtonElement {
  return h("button", { type: "button", onclick }, picture && icon(picture), h("span.label", {}, label));
}

export function iconButton(label: string, onclick: () => void, picture: Icon): HTMLButtonElement {
  return h("button.square", { type: "button", onclick, title: label, "aria-label": label }, icon(picture));
}

export function setText(element: Element, text: string): void {
  if (element.textContent !== text) element.textContent = text;
}

/** Gives a function that calls `update` only with a value unlike the last. */
export function whenChanged<T>(update: (value: T) => void): (value: T) => void {
  let last: string | undefined;
  return (value) => {
    const text = JSON.stringify([value]);
    if (text !== last) update(value);
    last = text;
  };
}

export function download(name: string, contents: BlobPart): void {
  const href = URL.createObjectURL(new Blob([contents], { type: "application/octet-stream" }));
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export const messageOf = (thrown: unknown): string => (thrown instanceof Error ? thrown.message : String(thrown));
