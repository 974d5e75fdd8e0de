// What the page and its worker say to each other. scripts/lob/ui/page.lua writes the posts and reads the events.
// A script can tamper with a post, so the page shows what is in one only as text, and obeys none unasked.

export type Bytes = Uint8Array<ArrayBuffer>;
export type Files = Map<string, Bytes>;

/** Input for the window, or a request from one of the page's controls. */
export interface Event {
  type: string;
  [field: string]: string | number | boolean;
}

export interface Control {
  name: string;
  kind: "number" | "boolean" | "string" | "choice";
  /** The value as `--set` would give it, and as it is shown. */
  text: string;
  shown: string;
  /** It is not the script's default. */
  changed: boolean;
  unit?: string;
  min?: number;
  max?: number;
  step?: number;
  choices?: { text: string; shown: string }[];
}

/** Times are the world's, in seconds. */
export interface Clock {
  paused: boolean;
  /** The user's, which multiplies the script's own `pace`. */
  rate: number;
  pace: number;
  /** `now`, as it is written. */
  shown: string;
  first: number;
  last: number;
  now: number;
  ticks: number[];
}

/** See scripts/lob/view/banner.lua. */
export interface Banner {
  title?: string;
  text?: string;
  detail?: string;
  choices?: string[];
  numeric?: boolean;
  unit?: string;
  note?: string;
  mark?: "right" | "wrong";
  button?: string;
  concluded?: boolean;
}

export interface State {
  controls: Control[];
  clock: Clock;
  banner?: Banner;
  problem?: string;
  toast?: string;
  /** The labels of the tools that are on. */
  tools: string[];
  /** What the keyboard can take hold of in the scene. */
  handles: string[];
  /** The keys that the script has asked `lob.down` about. */
  polled: string[];
  /** Their titles. */
  charts: string[];
  recorded: boolean;
  theme: "light" | "dark";
  large: boolean;
  hidden: boolean;
  /** A game has hidden the timeline. */
  bare: boolean;
  /** The scene's own console is open. */
  typing: boolean;
}

export interface Command {
  label: string;
  key: string;
}

export type Commands = Record<"time" | "camera" | "tools" | "other", Command[]> & { rates: number[] };

export type Post =
  | { type: "state"; state: State }
  | ({ type: "commands" } & Commands)
  | { type: "download"; file: string; exported?: boolean; bytes?: Bytes }
  | { type: "restarting" | "working" | "help" };

export interface Line {
  text: string;
  error: boolean;
}

export interface Sound {
  /** Floats at `rate` a second or, if that is 0, a WAV file. */
  bytes: Bytes;
  rate: number;
  volume: number;
}

export interface Request {
  /** Only in the first: the Lua module that is the program, and its words. */
  start?: { engine: WebAssembly.Module; words: string[] };
  /** All of the project's files, if any has changed. */
  files?: Files;
  events: Event[];
  /** The size of the window's picture. */
  pixels: [number, number];
}

export interface Reply {
  /** Lines and posts, in the order in which they were made. */
  news: ({ type: "lines"; lines: Line[] } | Post)[];
  sounds: Sound[];
  picture?: ImageBitmap;
  /** The files that the script has written, if that has changed. */
  written?: string[];
  /** Absent while the worker is still at the request. A status means that the program has ended. */
  outcome?: "still" | "moving" | { status: number } | { crash: string };
}
