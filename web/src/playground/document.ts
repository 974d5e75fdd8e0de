// The script that is open. An example or a link is a draft until its first change, which saves it as a new script; so
// opening one never overwrites anything.
import { messageOf } from "../dom";
import type { Project } from "../project";
import type { Files } from "../protocol";
import * as store from "./store";

const LONGEST_NAME = 40; // characters: Lua cuts longer ones short in its messages

export interface Script extends Project {
  source: string;
}

/** A name that is safe for a file on any system. */
export function scriptName(title: string): string {
  const plain = title
    .replace(/\.lua$/i, "")
    .replace(/[\p{C}\s/\\:*?"<>|]+/gu, "_")
    .replace(/^[._]+|_+$/g, "");
  return `${[...plain].slice(0, LONGEST_NAME).join("") || "untitled"}.lua`;
}

export class Document {
  /** Why its last change is not saved. */
  trouble?: string;
  private filesSaved: Files | undefined;

  constructor(
    readonly script: Script,
    /** None for a draft. */
    public id?: string,
  ) {
    this.filesSaved = id ? script.files : undefined;
  }

  static async load(id: string): Promise<Document | undefined> {
    const saved = store.load(id);
    if (!saved) return undefined;
    const { name, source, settings } = saved;
    return new Document({ name, source, settings: new Map(settings), files: await store.loadFiles(saved) }, id);
  }

  /** The text is stored before this returns. */
  async change(changes: Partial<Script>): Promise<void> {
    const script = Object.assign(this.script, changes);
    const id = this.id ?? store.newId();
    if (!this.id || changes.name) script.name = store.unusedName(scriptName(script.name), id);
    const { name, source, settings, files } = script;
    try {
      store.save({ id, name, source, settings: [...settings], hasFiles: files.size > 0, edited: Date.now() });
      this.id = id;
      if (files !== this.filesSaved && (files.size || this.filesSaved?.size)) await store.saveFiles(id, files);
      [this.filesSaved, this.trouble] = [files, undefined];
    } catch (thrown) {
      this.trouble = `This browser is not keeping your changes, so use File, Save. It says: ${messageOf(thrown)}`;
    }
  }
}
