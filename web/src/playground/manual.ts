// The manual, beside the scene. Its pages are made from docs/ when the site is built.
import { manual } from "built-in";
import { h, icon } from "../dom";
import { highlight } from "./editor";

export class Manual {
  private readonly pages = h(
    "select",
    { "aria-label": "Page of the manual", onchange: () => this.turnTo(this.pages.value) },
    ...manual.map(({ name, title }) => h("option", { value: name }, title)),
  );
  private readonly article = h("article", { tabIndex: 0, "aria-label": "Manual" });
  readonly element = h("div.manual", {}, h("div.bar", {}, this.pages), this.article);

  constructor() {
    // Turning a page leaves the script as it is.
    this.article.addEventListener("click", (event) => {
      const href = (event.target as Element).closest("a")?.getAttribute("href");
      const [, name, heading] = /^#manual\/(\w+)\/?(.*)/.exec(href ?? "") ?? [];
      if (!name) return;
      event.preventDefault();
      this.turnTo(name, heading);
    });
  }

  /** With no name it stays where it is, or begins at the first page. */
  turnTo(name?: string, heading?: string): void {
    const page = manual.find((each) => each.name === name) ?? (this.article.firstChild ? undefined : manual[0]);
    if (!page) return;
    this.pages.value = page.name;
    this.article.innerHTML = page.html;
    this.article.querySelectorAll("pre > code.language-lua").forEach((code, i) => {
      code.replaceChildren(...highlight(code.textContent));
      code.parentElement?.after(
        h("a.button.try", { href: `#block/${page.name}/${i + 1}` }, icon("play"), "Open in the editor"),
      );
    });
    this.article.scrollTop = 0;
    if (heading) document.getElementById(`manual-${heading}`)?.scrollIntoView();
  }
}
