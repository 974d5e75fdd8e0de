// The playground. The address's fragment says what is shown.
import { examples, manual, starter } from "built-in";
import { h, messageOf } from "../dom";
import { Player } from "../player/player";
import "../player/player.css";
import { loadRuntime } from "../player/runtime";
import { titleOf } from "../project";
import { Document, scriptName, type Script } from "./document";
import { Gallery } from "./gallery";
import { fromFragment } from "./link";
import { askForData, fitScript, isData, looksLikeData, pasted } from "./measurements";
import "./playground.css";
import { chooseFiles, isScript, listenToDrops, readScript } from "./uploads";
import { Workspace, type Pane } from "./workspace";

const player = new Player();
const chooseScript = (): void => chooseFiles((files) => void openFiles(files));
const fitData = (file: File): void => void openScript(fitScript(file), "none");
const chooseData = (): void => askForData(fitData);
const gallery = new Gallery(chooseScript, chooseData);
const workspace = new Workspace(player, chooseScript, chooseData);
let galleryScroll = 0;

const draft = (title: string, source: string): Document =>
  new Document({ name: scriptName(title), source, files: new Map(), settings: new Map() });

/** A small screen begins with the scene alone. */
const codeIfRoom = (): Pane => (matchMedia("(min-width: 700px) and (min-height: 500px)").matches ? "code" : "none");

function show(screen: HTMLElement): void {
  if (gallery.element.isConnected) galleryScroll = gallery.element.scrollTop;
  document.querySelector("dialog")?.close();
  document.querySelector("body > :is(main, .workspace, .player)")?.remove();
  document.body.prepend(screen);
}

function showGallery(problem?: string): void {
  document.title = "lob";
  gallery.refresh(problem);
  show(gallery.element);
  gallery.element.scrollTop = problem ? 0 : galleryScroll;
}

function edit(opened: Document, pane: Pane): void {
  show(workspace.element);
  workspace.open(opened, pane);
}

function missing(what: string): never {
  throw new Error(`There is no such ${what}.`);
}

/** Each takes the rest of the fragment, split at slashes, and gives what shows it. */
const ROUTES: Record<string, (...parts: string[]) => Promise<() => void> | (() => void)> = {
  "": () => showGallery,
  new: () => () => edit(draft("untitled", starter), "code"),
  example(...parts) {
    const { path, source } = examples.find((each) => each.path === parts.join("/")) ?? missing("example");
    // A lesson's script has its answer.
    return () => edit(draft(parts.at(-1) ?? "", source), /^(lessons\/|free_lab$)/.test(path) ? "none" : codeIfRoom());
  },
  manual: (page, heading) => () => {
    edit(draft("untitled", starter), "manual");
    workspace.manual.turnTo(page, heading);
  },
  block(page = "", number = "") {
    const source =
      manual.find(({ name }) => name === page)?.blocks[Number(number) - 1] ?? missing("block in the manual");
    return () => edit(draft(page, source), "code");
  },
  async script(id = "") {
    const saved = (await Document.load(id)) ?? missing("script in this browser. To send one to someone, use Share");
    return () => edit(saved, "code");
  },
  async edit(version = "", text = "") {
    const project = await fromFragment(version, text);
    return () => edit(new Document({ source: "", ...project, name: scriptName(project.name) }), codeIfRoom());
  },
  async play(version = "", text = "") {
    const project = await fromFragment(version, text);
    return () => {
      document.title = titleOf(project.name);
      show(player.element);
      player.play({ ...project, name: scriptName(project.name) });
      player.focus();
    };
  },
};

async function route(event?: HashChangeEvent): Promise<void> {
  const fragment = location.hash;
  if (!workspace.close()) return history.replaceState(null, "", event?.oldURL);
  player.close();
  const [name = "", ...parts] = fragment.slice(1).split("/");
  try {
    const find = Object.hasOwn(ROUTES, name) ? ROUTES[name] : undefined;
    const shown = await (find ?? missing("page: the link is damaged or cut off"))(...parts);
    if (fragment === location.hash) shown();
  } catch (thrown) {
    if (name === "play") show(h("main.gallery", {}, h("p.warning", { role: "alert" }, messageOf(thrown))));
    else showGallery(messageOf(thrown));
  }
}

async function openFiles(files: File[]): Promise<void> {
  const data = files.find(isData);
  if (files.some(isScript)) return openScript(readScript(files), "code");
  if (data && (!workspace.isOpen || workspace.isFit)) return fitData(data);
  return workspace.isOpen ? workspace.addFiles(files) : openScript(readScript(files), "code");
}

async function openScript(script: Promise<Script>, pane: Pane): Promise<void> {
  try {
    const opened = new Document(await script);
    if (!workspace.close()) return;
    history.pushState(null, "", "#new");
    edit(opened, pane);
    await workspace.change({}, false);
  } catch (thrown) {
    document.querySelector("dialog")?.close();
    if (gallery.element.isConnected) showGallery(messageOf(thrown));
    else player.notices.say(messageOf(thrown));
  }
}

addEventListener("hashchange", (event) => void route(event));
listenToDrops((files) => void openFiles(files));
addEventListener("paste", ({ clipboardData, target }) => {
  const text = clipboardData?.getData("text/plain") ?? "";
  const isTyping = target instanceof Element && target.closest("input, textarea, .cm-editor");
  if (!isTyping && (gallery.element.isConnected || workspace.isFit) && looksLikeData(text)) fitData(pasted(text));
});
void route();
// The copy for offline use waits until the first scene has what it needs. Without one the site still works online.
loadRuntime()
  .then(() => navigator.serviceWorker.register("service_worker.js"))
  .catch(() => undefined);
