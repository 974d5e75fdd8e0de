// The screen for one script: the player, with the editor or the manual beside it.
import { button, download, h, iconButton, messageOf, setText, whenChanged } from "../dom";
import { Menu } from "../menu";
import type { Player } from "../player/player";
import { titleOf, type Project } from "../project";
import { Document, type Script } from "./document";
import { Editor } from "./editor";
import { ENGINE_FILES } from "./engine_files";
import { Manual } from "./manual";
import { isFit } from "./measurements";
import { downloadPage, share } from "./share";
import { splitter } from "./splitter";
import * as store from "./store";
import { chooseFiles, withFiles } from "./uploads";

const TYPING_PAUSE = 400; // ms after an edit before the script runs again

export type Pane = "code" | "manual" | "none";

export class Workspace {
  readonly manual = new Manual();
  readonly element = h("div.workspace");
  private document?: Document;
  private pane: Pane = "none";
  private rerunTimer = 0;
  private readonly editor = new Editor(
    () => this.edited(),
    () => this.run(),
  );
  private readonly name = h("input.name", {
    type: "text",
    "aria-label": "Name of the script",
    spellcheck: false,
    onchange: () => void this.change({ name: this.name.value }, true),
  });
  private readonly saved = h("span.saved");
  private readonly trouble = h("p.warning", { role: "alert" });
  private readonly fileList = h("ul.files", { "aria-label": "The script's files" });
  private readonly output = h("div.output");
  private readonly layout = h("main.layout");
  private readonly toggles = {
    code: button("Code", () => this.showPane(this.pane === "code" ? "none" : "code"), "code"),
    manual: button("Manual", () => this.showPane(this.pane === "manual" ? "none" : "manual"), "manual"),
  };

  constructor(
    private readonly player: Player,
    openFiles: () => void,
    fitData: () => void,
  ) {
    const home = h("a.home", { href: "#", title: "Gallery" }, h("img", { src: "lob.svg", alt: "Gallery" }));
    const shareButton = button("Share", () => void share(this.project(), () => this.savePage()), "share");
    shareButton.classList.add("primary");
    const { code, manual } = this.toggles;
    const header = h(
      "header",
      {},
      home,
      this.name,
      this.saved,
      code,
      manual,
      this.fileMenu(openFiles, fitData),
      shareButton,
    );
    this.layout.append(h("div.side", {}, this.codePane(), this.manual.element), splitter(this.layout));
    this.element.append(header, this.trouble, this.layout);
    player.onProblem = (problem) => this.mark(problem);
    player.onSettings = (settings) => this.document?.id && void this.change({ settings }, false);
    store.watch((id) => void this.followOtherTab(id));
    addEventListener("keydown", (event) => {
      if (!(event.ctrlKey || event.metaKey) || event.key !== "s" || !this.document) return;
      event.preventDefault();
      this.saveScript();
    });
    addEventListener("beforeunload", (event) => this.document?.trouble && event.preventDefault());
  }

  private fileMenu(openFiles: () => void, fitData: () => void): HTMLElement {
    const menu = new Menu("File", "file");
    menu.panel.append(
      menu.item("New script", () => (location.hash = "#new"), "add"),
      menu.item("Open…", openFiles, "file"),
      menu.item("Add images, sounds or data…", () => chooseFiles((files) => void this.addFiles(files)), "add"),
      menu.item("Fit measurements…", fitData, "chart"),
      menu.item("Save as .lua", () => this.saveScript(), "download"),
      menu.item("Save as one page", () => this.savePage(), "download"),
      ...ENGINE_FILES.map(({ engine, name, text }) =>
        menu.item(`Aiming code for ${engine}`, () => download(name, text), "code"),
      ),
    );
    return menu.element;
  }

  private codePane(): HTMLElement {
    const line = h("input", {
      type: "text",
      placeholder: "Lua, with world and lob",
      "aria-label": "Console",
      spellcheck: false,
      autocapitalize: "off",
    });
    const onsubmit = (event: Event): void => {
      event.preventDefault();
      if (line.value.trim()) this.player.send({ type: "console", line: line.value });
      line.select();
    };
    const bar = h(
      "div.bar",
      {},
      button("Run", () => this.run(), "play"),
      button("Stop", () => this.stop(), "stop"),
      this.fileList,
    );
    return h("div.code", {}, bar, this.editor.view.dom, this.output, h("form.console", { onsubmit }, line));
  }

  showPane(pane: Pane): void {
    this.element.dataset.pane = this.pane = pane;
    for (const [name, toggle] of Object.entries(this.toggles))
      toggle.setAttribute("aria-pressed", String(name === pane));
    if (pane === "manual") this.manual.turnTo();
    (pane === "code" ? this.output : this.player.logHome).append(this.player.log.element);
    this.player.log.element.scrollTop = this.player.log.element.scrollHeight;
  }

  /** The workspace must be in the page. */
  open(opened: Document, pane: Pane): void {
    this.document = opened;
    this.layout.append(this.player.element);
    this.showPane(pane);
    this.editor.open(opened.script.source);
    this.describe();
    this.player.play(opened.script);
    this.player.focus();
  }

  /** False if the user would rather stay with a script that is not saved. */
  close(): boolean {
    if (this.document?.trouble && !confirm("This script's changes are not saved. Leave it anyway?")) return false;
    clearTimeout(this.rerunTimer);
    this.document = undefined;
    this.player.logHome.append(this.player.log.element);
    return true;
  }

  get isOpen(): boolean {
    return this.document !== undefined;
  }

  get isFit(): boolean {
    return this.document !== undefined && isFit(this.document.script);
  }

  private project(): Project {
    if (!this.document) throw new Error("no script is open");
    return { ...this.document.script, settings: this.player.settings };
  }

  private readonly listFiles = whenChanged((names: string[]) => {
    const without = (name: string): void => {
      void this.change({ files: new Map([...this.project().files].filter(([other]) => other !== name)) }, true);
    };
    const chips = names.map((name) =>
      h(
        "li",
        {},
        h("span", {}, name),
        iconButton(`Remove ${name}`, () => without(name), "close"),
      ),
    );
    this.fileList.replaceChildren(...chips);
  });

  private describe(): void {
    if (!this.document) return;
    const { script, id, trouble } = this.document;
    document.title = `${(this.name.value = titleOf(script.name))} - lob`;
    setText(this.saved, id && !trouble ? "Saved in this browser" : "");
    setText(this.trouble, trouble ?? "");
    this.listFiles([...script.files.keys()]);
    if (id && location.hash !== `#script/${id}`) history.replaceState(null, "", `#script/${id}`);
  }

  async change(changes: Partial<Script>, rerun: boolean): Promise<void> {
    const saving = this.document?.change({ settings: this.player.settings, ...changes });
    this.describe();
    if (rerun) this.run();
    await saving;
    this.describe();
  }

  private edited(): void {
    void this.change({ source: this.editor.text }, false);
    clearTimeout(this.rerunTimer);
    this.rerunTimer = setTimeout(() => this.run(), TYPING_PAUSE);
  }

  private run(): void {
    clearTimeout(this.rerunTimer);
    this.player.update(this.project());
  }

  private stop(): void {
    clearTimeout(this.rerunTimer);
    this.player.stop();
  }

  private mark(problem?: string): void {
    const [first = ""] = problem?.split("\n") ?? [];
    const [, file, line, message] = /^(?:\.\.\.)?(.*?):(\d+): (.*)/.exec(first) ?? [];
    const isOwn = file !== undefined && this.document?.script.name.endsWith(file);
    if (this.document) this.editor.mark(isOwn ? Number(line) : undefined, message);
  }

  private async followOtherTab(id: string): Promise<void> {
    const newer = id === this.document?.id && (await Document.load(id));
    if (!newer || id !== this.document?.id) return;
    const edited = newer.script.source !== this.editor.text;
    this.document = newer;
    this.editor.follow(newer.script.source);
    this.describe();
    if (edited) this.run();
  }

  async addFiles(added: File[]): Promise<void> {
    try {
      await this.change({ files: await withFiles(this.project().files, added) }, true);
      this.player.notices.say(`The script can now use ${added.map(({ name }) => `"${name}"`).join(", ")}.`);
    } catch (thrown) {
      this.player.notices.say(messageOf(thrown));
    }
  }

  private saveScript(): void {
    const { name, source = "" } = this.project();
    download(name, source);
  }

  private savePage(): void {
    downloadPage(this.project()).catch((thrown) =>
      this.player.notices.say(`The page could not be made: ${messageOf(thrown)}`),
    );
  }
}
