// The first screen: the user's scripts, and the lessons, games and examples.
import { examples } from "built-in";
import type { Example } from "../content";
import { button, h, icon, iconButton } from "../dom";
import { titleOf } from "../project";
import * as store from "./store";

const GROUPS: [string, (path: string) => boolean][] = [
  ["Examples", (path) => !path.includes("/")],
  ["Lessons", (path) => path.startsWith("lessons/")],
  ["Games", (path) => path.startsWith("games/")],
];
const FEATURED = ["free_lab", "first_throw", "games/slingshot", "ball_pit"];

function card({ path, title, summary }: Example): HTMLElement {
  const pictures = ["light", "dark"].map((theme) =>
    h(`img.${theme}`, { loading: "lazy", alt: "", width: 400, height: 225, src: `thumbnails/${path}.${theme}.svg` }),
  );
  return h("a.example", { href: `#example/${path}` }, ...pictures, h("h3", {}, title), h("p", {}, summary));
}

const group = (title: string, list: Example[]): HTMLElement =>
  h("section", {}, h("h2", {}, title), h("div.cards", {}, ...list.map(card)));

export class Gallery {
  private readonly own = h("section.own");
  private readonly notice = h("div", { role: "alert" });
  readonly element: HTMLElement;

  constructor(open: () => void, fitData: () => void) {
    const featured = FEATURED.flatMap((path) => examples.filter((example) => example.path === path));
    const [others, ...rest] = GROUPS.map(([title, has]) =>
      group(
        title,
        examples.filter(({ path }) => has(path)),
      ),
    );
    this.element = h(
      "main.gallery",
      {},
      h(
        "header",
        {},
        h("img", { src: "lob.svg", alt: "", width: 56, height: 56 }),
        h(
          "div",
          {},
          h("h1", {}, "lob"),
          h("p", {}, "A physics sandbox that you script in Lua. The arc you see is the arc that flies."),
        ),
        h(
          "nav",
          {},
          h("a.button.primary", { href: "#new" }, icon("add"), "New script"),
          button("Open…", open, "file"),
          button("Fit measurements…", fitData, "chart"),
          h("a.button", { href: "#manual" }, icon("manual"), "Manual"),
        ),
      ),
      this.notice,
      this.own,
      group("Start here", featured),
      ...rest,
      others,
    );
    store.watch(() => this.listOwn());
  }

  private listOwn(): void {
    const rows = store.list().map((saved) => {
      const title = titleOf(saved.name);
      const remove = (): void => {
        if (confirm(`Delete ${title}? This can't be undone.`)) void store.remove(saved).finally(() => this.listOwn());
      };
      const edited = new Date(saved.edited).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
      const link = h("a", { href: `#script/${saved.id}` }, h("b", {}, title), h("small", {}, edited));
      return h("li", {}, link, iconButton(`Delete ${title}`, remove, "close"));
    });
    this.own.hidden = rows.length === 0;
    this.own.replaceChildren(h("h2", {}, "Your scripts"), h("ul", {}, ...rows));
  }

  refresh(problem?: string): void {
    this.notice.replaceChildren(problem ? h("p.warning", {}, problem) : "");
    this.listOwn();
  }
}
