// Sharing a project: as a link, in a frame, or as one page.
import { button, download, h, iconButton } from "../dom";
import { loadRuntime } from "../player/runtime";
import { titleOf, toJson, type Project } from "../project";
import type { Files } from "../protocol";
import { toFragment } from "./link";

const MOST_FILE_BYTES = 24 * 1024; // in a link
const LONG_LINK = 8000; // characters

/** Does what `lob pack` does. */
export async function downloadPage(project: Project): Promise<void> {
  const [response] = await Promise.all([fetch("player.html"), loadRuntime()]);
  if (!response.ok) throw new Error(`player.html: ${response.status}`);
  const engine = `globalThis.lobEngine=${JSON.stringify(globalThis.lobEngine).replaceAll("<", "\\u003c")}`;
  const page = (await response.text()).replace(/@ENGINE@|@PROJECT@/g, (mark) =>
    mark === "@ENGINE@" ? engine : toJson(project),
  );
  download(`${titleOf(project.name)}.html`, page);
}

function copyable(title: string, note: string, value: string): HTMLElement {
  const input = h("input", { type: "text", readOnly: true, value, "aria-label": title, onfocus: () => input.select() });
  const status = h("span.status", { role: "status" });
  async function copy(): Promise<void> {
    input.select();
    try {
      await navigator.clipboard.writeText(value);
      status.textContent = "Copied";
    } catch {
      status.textContent = "Selected: now copy it";
    }
  }
  return h(
    "section",
    {},
    h("h3", {}, title, status),
    h("p", {}, note),
    h(
      "div.row",
      {},
      input,
      button("Copy", () => void copy()),
    ),
  );
}

export async function share(project: Project, savePage: () => void): Promise<void> {
  const fits = [...project.files.values()].reduce((sum, bytes) => sum + bytes.length, 0) <= MOST_FILE_BYTES;
  const linked = fits ? project : { ...project, files: new Map() as Files };
  const site = location.href.replace(/#.*/, "");
  const [edit, play] = [site + (await toFragment(linked, "edit")), site + (await toFragment(linked, "play"))];
  const frame = `<iframe src="${play}" width="800" height="500" title="lob" allow="fullscreen" style="border: 0; max-width: 100%"></iframe>`;
  const warn = (text: string): HTMLElement => h("p.warning", {}, text);
  const dialog: HTMLDialogElement = h(
    "dialog.share",
    {
      "aria-label": "Share",
      onclose: () => dialog.remove(),
      onclick: (event) => event.target === dialog && dialog.close(),
    },
    h(
      "div",
      {},
      h(
        "header",
        {},
        h("h2", {}, `Share ${titleOf(project.name)}`),
        iconButton("Close", () => dialog.close(), "close"),
      ),
      !fits &&
        warn(`Its files (${[...project.files.keys()].join(", ")}) are too large for a link. Only the page has them.`),
      edit.length > LONG_LINK && warn("These links are long, and some apps will cut them off. The page is safer."),
      copyable("Link", "It carries the script and the controls' values. Nothing is uploaded.", edit),
      copyable("Play-only link", "The scene and its controls, with no editor.", play),
      copyable("Embed", "For a web page or a course site.", frame),
      h(
        "section",
        {},
        h("h3", {}, "One page"),
        h("p", {}, "It plays from disk, with no network."),
        button("Download the page", savePage, "download"),
      ),
    ),
  );
  document.body.append(dialog);
  dialog.showModal();
}
