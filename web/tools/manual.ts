// Turns the pages that the README lists into the playground's manual.
import { Marked } from "marked";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Page } from "../src/content";

const PRELUDE = 'local lob = require "lob"\n\n';

/** As GitHub makes it. */
const anchor = (heading: string): string =>
  heading
    .toLowerCase()
    .replace(/[^\w -]/g, "")
    .replaceAll(" ", "-");

export function readManual(root: string): { pages: Page[]; images: string[] } {
  const images: string[] = [];
  const listed = readFileSync(join(root, "README.md"), "utf8").matchAll(/^\| \[(.*?)\]\(docs\/(\w+)\.md\)/gm);
  const pages = [...listed].map(([, title = "", name = ""]) => {
    const blocks: string[] = [];
    const marked = new Marked({
      walkTokens(token) {
        if (token.type === "code" && token.lang === "lua")
          blocks.push(`${String(token.text).includes('require "lob"') ? "" : PRELUDE}${token.text}\n`);
        if (token.type === "image") images.push(String(token.href));
      },
      renderer: {
        heading({ depth, text, tokens }) {
          return `<h${depth} id="manual-${anchor(text)}">${this.parser.parseInline(tokens)}</h${depth}>`;
        },
        link({ href, tokens }) {
          const [, page = name, heading = ""] = /^(?:(\w+)\.md)?(?:#(.*))?$/.exec(href) ?? ["", ""];
          const text = this.parser.parseInline(tokens);
          return page ? `<a href="#manual/${page}/${heading}">${text}</a>` : text;
        },
        image: ({ href, text }) => `<img src="manual/${href}" alt="${text}" loading="lazy">`,
      },
    });
    const html = marked.parse(readFileSync(join(root, "docs", `${name}.md`), "utf8"), { async: false });
    return {
      name,
      title,
      blocks,
      html: html.replaceAll("<table>", '<div class="wide"><table>').replaceAll("</table>", "</table></div>"),
    };
  });
  return { pages, images };
}
