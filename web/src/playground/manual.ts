// The manual, beside the scene. Its pages are made from docs/ when the site is built.
import { manual } from "built-in";
import type { Page } from "../content";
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

  /** A hidden element forgets how far it was scrolled. */
  private scrolled = 0;

  constructor() {
    this.article.addEventListener(
      "scroll",
      () => this.article.clientHeight && (this.scrolled = this.article.scrollTop),
    );
    // Turning a page leaves the script as it is.
    this.article.addEventListener("click", (event) => {
      const href = (event.target as Element).closest("a")?.getAttribute("href");
      const [, name, heading] = /^#manual\/(\w+)\/?(.*)/.exec(href ?? "") ?? [];
      if (!name) return;
      event.preventDefault();
      this.turnTo(name, heading);
    });
  }

  private fill(page: Page): void {
    [this.pages.value, this.article.dataset.page, this.scrolled] = [page.name, page.name, 0];
    this.article.innerHTML = page.html;
    this.article.querySelectorAll("pre > code.language-lua").forEach((code, i) => {
      code.replaceChildren(...highlight(code.textContent));
      code.parentElement?.after(
        h("a.button.try", { href: `#block/${page.name}/${i + 1}` }, icon("play"), "Open in the editor"),
      );
    });
  }

  /** With no name it stays where it is, or begins at the first page. */
  turnTo(name = this.article.dataset.page, heading?: string): void {
    const page = manual.find((each) => each.name === name) ?? manual[0];
    if (page && page.name !== this.article.dataset.page) this.fill(page);
    this.article.scrollTop = this.scrolled;
    if (heading) document.getElementById(`manual-${heading}`)?.scrollIntoView();
  }
}
