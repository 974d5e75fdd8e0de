// One run of the program, in a worker of its own. Events wait here while the worker is at a request, and frames are asked
// for only while something moves.
import { messageOf } from "../dom";
import type { Event, Files, Reply, Request } from "../protocol";
import { loadRuntime } from "./runtime";

const SLOW = 500; // ms at one request before the user is told
const GRACE = 3; // s past the time limit, for a script that the program can't stop by itself

export interface Listener {
  hear(reply: Reply): void;
  slow(slow: boolean): void;
  /** The worker has gone. */
  ended(how: { status: number } | { crash: string } | "late" | { unloaded: string }): void;
}

/** Of several such events in a row, only the last matters. */
const supersedes = (event: Event, last?: Event): boolean =>
  event.type === last?.type &&
  event.name === last.name &&
  ["move", "resize", "seek", "slide", "axis"].includes(event.type);

export class Engine {
  pixels: [number, number] = [64, 64];
  /** It has been at one request for a while. */
  slow = false;
  private worker?: Worker;
  private stopped = false;
  private working = true;
  private events: Event[] = [];
  private frame = 0;
  private timers: number[] = [];

  constructor(
    words: string[],
    private files: Files | undefined,
    private readonly timeLimit: number,
    private readonly listener: Listener,
  ) {
    loadRuntime().then(
      (runtime) => {
        if (this.stopped) return;
        this.worker = runtime.spawn();
        this.worker.onmessage = ({ data }: MessageEvent<Reply>) => this.receive(data);
        this.worker.onerror = (event) => this.end({ crash: event.message || "the worker did not start" });
        this.request({ engine: runtime.engine, words });
      },
      (thrown) => this.end({ unloaded: messageOf(thrown) }),
    );
  }

  /** True if the program has yet to hear of something. */
  get behind(): boolean {
    return this.events.length > 0;
  }

  send(event: Event): void {
    if (supersedes(event, this.events.at(-1))) this.events.pop();
    this.events.push(event);
    this.wake();
  }

  rerun(files: Files): void {
    this.files = files;
    if (!this.events.some((event) => event.type === "rerun")) this.send({ type: "rerun" });
  }

  stop(): void {
    this.stopped = true;
    this.worker?.terminate();
    cancelAnimationFrame(this.frame);
    this.relax();
  }

  private end(how: Parameters<Listener["ended"]>[0]): void {
    if (this.stopped) return;
    this.stop();
    this.listener.ended(how);
  }

  private wake(): void {
    if (!this.working && !this.stopped) this.frame ||= requestAnimationFrame(() => this.request());
  }

  private request(start?: Request["start"]): void {
    const events = [...this.events.splice(0), { type: "frame" }];
    this.worker?.postMessage({ start, files: this.files, events, pixels: this.pixels } satisfies Request);
    [this.files, this.frame, this.working] = [undefined, 0, true];
    this.timers = [setTimeout(() => this.listener.slow((this.slow = true)), SLOW)];
    if (this.timeLimit < Infinity)
      this.timers.push(setTimeout(() => this.end("late"), 1000 * (this.timeLimit + GRACE)));
  }

  private relax(): void {
    this.timers.forEach(clearTimeout);
    if (this.slow) this.listener.slow((this.slow = false));
  }

  private receive(reply: Reply): void {
    if (this.stopped) return;
    if (reply.outcome) {
      this.relax();
      this.working = false;
    }
    try {
      this.listener.hear(reply);
    } catch (thrown) {
      return this.end({ crash: messageOf(thrown) });
    }
    if (typeof reply.outcome === "object") this.end(reply.outcome);
    else if (reply.outcome === "moving" || this.behind) this.wake();
  }
}
