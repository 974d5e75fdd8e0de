// Plays one project at a time: the scene, with the controls, the bar and the notices round it.
import { download, h, whenChanged } from "../dom";
import { allFiles, type Project } from "../project";
import type { Control, Event, Files, Line, Reply, State } from "../protocol";
import { Banner } from "./banner";
import { Controls } from "./controls";
import { Engine, type Listener } from "./engine";
import { listenToGamepads } from "./gamepad";
import { KeyPad } from "./key_pad";
import { listenToKeys } from "./keys";
import { Log } from "./log";
import { Notices, STOPPED, type Remedy } from "./notices";
import { Pointers } from "./pointers";
import { Scene } from "./scene";
import { Speaker } from "./speaker";
import { EXPORT_KEYS, Tools } from "./tools";
import { Transport } from "./transport";

const TIME_LIMIT = 10; // s without a frame
const MEMORY_LIMIT = 256; // MB of Lua's own

/** A browser has no command line and no folders, so the program's advice on those is changed. */
const reworded = (text: string): string =>
  text
    .replace(/ \(--[a-z]+-limit\)|; run it with --trust to allow \w+/g, "")
    .replace("No such file or directory", "the script has no such file. Drop it on the editor's page to add it");

/** The whole page has the scene's theme. */
const page = document.documentElement.dataset;
page.theme = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";

export class Player implements Listener {
  readonly log = new Log();
  /** Hears of each error, and that there is none. */
  onProblem?: (problem?: string) => void;
  /** Hears when a control has been changed. */
  onSettings?: (settings: Map<string, string>) => void;
  private project?: Project;
  private engine?: Engine;
  private state?: State;
  private timeLimit = TIME_LIMIT;
  /** The user has asked for a file, so one may be downloaded. */
  private fileWanted = false;
  private lastError = "";
  private problem?: string;
  /** The script has begun again since `problem` was shown, so it may be on another line of the text. */
  private rerun = false;

  readonly send = (event: Event): void => {
    const foreign = String(event.key).charCodeAt(0) >= 0x340; // see window/keyboard.lua
    const key = event.type === "key" && !event.unbound ? String(foreign ? event.place : event.key) : "";
    if (key === "escape" && this.engine?.slow) return this.stop();
    if (key === "r" && (!this.engine || this.engine.slow)) return this.start();
    if (!this.engine && ["set", "slide"].includes(event.type)) {
      this.project?.settings.set(String(event.name), String(event.value));
      return this.start();
    }
    this.fileWanted ||= key in EXPORT_KEYS || ["export", "download"].includes(event.type);
    this.engine?.send(event);
  };

  private readonly scene = new Scene(this.send, () => this.resize());
  private readonly pointers = new Pointers(
    this.scene.canvas,
    this.send,
    () => top === self || document.hasFocus(), // in a frame, the page round it scrolls until the scene is clicked
  );
  private readonly keyPad = new KeyPad(this.send);
  private readonly controls = new Controls(this.send);
  private readonly tools = new Tools(this.send, {
    orbit: (on) => (this.pointers.orbits = on),
    log: (on) => this.logHome.classList.toggle("unseen", !on),
  });
  private readonly transport = new Transport(this.send, () => this.restart(), this.tools.menu.element);
  private readonly speaker = new Speaker((message) => this.notices.say(message));
  private readonly banner = new Banner(this.send, this.scene.canvas);
  readonly notices = new Notices(this.scene.canvas, (file) => this.send({ type: "download", file }));
  /** Where the log is when nothing else shows it. */
  readonly logHome = h("div.output.unseen", {}, this.log.element);
  readonly element = h(
    "div.player",
    {},
    h("div.stage", {}, this.banner.element, this.scene.element, this.notices.element, this.controls.element),
    this.logHome,
    this.transport.element,
  );

  constructor() {
    this.notices.element.append(this.keyPad.element);
    listenToKeys(this.element, {
      isScene: (element) => this.scene.element.contains(element),
      isTyping: () => this.state?.typing === true && document.activeElement === this.scene.canvas,
      send: this.send,
    });
    listenToGamepads(this.send);
    // The scene is given the focus unasked, so it shows that only to someone who moves the focus by keys.
    addEventListener("keyup", ({ key }) => key === "Tab" && this.element.classList.add("tabbed"));
  }

  focus(): void {
    if (top === self) this.scene.canvas.focus({ preventScroll: true });
  }

  /** Begins afresh, in a worker that has seen no other project. */
  play(project: Project): void {
    this.close();
    this.project = { ...project, settings: new Map(project.settings) };
    this.start();
  }

  /** Runs an edited project again, with the camera and the controls as they are. */
  update({ name, source, files }: Project): void {
    if (!this.project) return;
    const renamed = name !== this.project.name;
    Object.assign(this.project, { name, source, files });
    if (!this.engine || this.engine.slow || renamed) this.start();
    else this.engine.rerun(this.gather(this.project));
  }

  /** The controls that are not at their defaults. */
  get settings(): Map<string, string> {
    return new Map(this.project?.settings);
  }

  stop(): void {
    this.halt();
    this.log.stopEcho();
    this.fail(STOPPED);
  }

  close(): void {
    this.halt();
    [this.project, this.state, this.timeLimit] = [undefined, undefined, TIME_LIMIT];
    this.scene.show(null);
    this.controls.show([], true);
    this.fail();
    this.log.clear();
    this.log.stopEcho();
  }

  private halt(): void {
    this.engine?.stop();
    this.engine = undefined;
    this.speaker.hush();
    this.banner.show(undefined);
    this.notices.showFiles([]);
  }

  private restart(): void {
    if (this.engine && !this.engine.slow) this.send({ type: "command", name: "r" });
    else this.start();
  }

  private start(): void {
    if (!this.project) return;
    this.halt();
    this.fail();
    const { name, settings, seed = 0 } = this.project;
    const flags = [`--theme=${page.theme}`, `--seed=${seed}`, `--memory-limit=${MEMORY_LIMIT}`];
    if (this.timeLimit < Infinity) flags.push(`--time-limit=${this.timeLimit}`);
    for (const [setting, value] of settings) flags.push(`--set=${setting}=${value}`);
    const words = ["lob.window.browser", ...flags, "--", name];
    this.engine = new Engine(words, this.gather(this.project), this.timeLimit, this);
    this.lastError = "";
    this.resize();
    if (this.state?.large) this.send({ type: "command", name: "l" });
  }

  private gather(project: Project): Files {
    const files = allFiles(project);
    this.keyPad.read(files);
    return files;
  }

  private resize(): void {
    if (!this.engine) return;
    const { width, height, pixels } = this.scene.measure();
    this.engine.pixels = pixels;
    this.send({ type: "resize", width, height });
  }

  private fail(problem?: string): void {
    if (problem === this.problem && !this.rerun) return;
    [this.problem, this.rerun] = [problem, false];
    const remedies: Remedy[] = this.engine ? [] : [{ label: "Run again", act: () => this.start() }];
    const unlimited = (): void => {
      this.timeLimit = Infinity;
      this.start();
    };
    if (problem?.includes("stopped at the time limit")) remedies.push({ label: "Run with no limit", act: unlimited });
    this.onProblem?.(problem);
    this.notices.showProblem(problem, ...remedies);
  }

  private print(lines: Line[]): void {
    for (const line of lines) {
      if (line.error) this.lastError = line.text = reworded(line.text);
    }
    this.log.add(lines);
  }

  private readonly showToast = whenChanged((toast?: string) => toast && this.notices.say(toast));

  private keepSettings(controls: Control[]): void {
    const settings = this.project?.settings;
    const moved = controls.filter(({ name, text, changed }) => settings?.get(name) !== (changed ? text : undefined));
    for (const { name, text, changed } of moved) {
      if (changed) settings?.set(name, text);
      else settings?.delete(name);
    }
    if (moved.length) this.onSettings?.(this.settings);
  }

  private show(state: State): void {
    if (state.theme !== page.theme) page.theme = state.theme === "dark" ? "dark" : "light";
    this.element.classList.toggle("large", state.large);
    this.element.classList.toggle("bare", state.bare && !state.problem);
    this.scene.setHandles(state.handles);
    this.scene.setCharts(state.charts);
    this.keyPad.show(state.polled);
    this.banner.show(state.banner);
    this.showToast(state.toast);
    this.fail(state.problem && reworded(state.problem));
    // A script that broke may not have reached its controls, and theirs are the values to try again with.
    const controls = state.problem && !state.controls.length ? (this.state?.controls ?? []) : state.controls;
    this.state = { ...state, controls };
    if (this.engine?.behind) return; // or a slider would be pulled back from under the finger
    this.keepSettings(state.controls);
    this.controls.show(controls, state.hidden);
    this.transport.show(state.clock);
    this.tools.show(state);
  }

  hear(reply: Reply): void {
    if (reply.picture) this.scene.show(reply.picture);
    if (reply.written) this.notices.showFiles(reply.written);
    for (const sound of reply.sounds) void this.speaker.play(sound);
    for (const news of reply.news) {
      if (news.type === "lines") this.print(news.lines);
      if (news.type === "state") this.show(news.state);
      if (news.type === "restarting") {
        this.log.clear();
        this.rerun = true;
      }
      if (news.type === "help") {
        this.tools.menu.show(true);
        this.tools.menu.opener.focus();
      }
      if (news.type === "commands") {
        this.tools.setCommands(news);
        this.transport.setRates(news.rates);
      }
      if (news.type === "download" && news.bytes && this.fileWanted) {
        this.fileWanted = false;
        download(news.exported ? news.file.replace(/-\d+(\.\w+)$/, "$1") : news.file, news.bytes);
      }
    }
    if (reply.outcome && !this.engine?.behind) this.fileWanted = false;
  }

  slow(slow: boolean): void {
    this.notices.showBusy(slow ? () => this.stop() : undefined);
  }

  ended(how: Parameters<Listener["ended"]>[0]): void {
    this.halt();
    if (how === "late") this.fail(`The script was stopped at the time limit of ${this.timeLimit} s.`);
    else if ("unloaded" in how) this.fail(how.unloaded);
    else if ("crash" in how) this.fail(`The script could not go on: ${how.crash}`);
    else this.fail(how.status && this.lastError ? this.lastError : `The script ended, with status ${how.status}.`);
  }
}
