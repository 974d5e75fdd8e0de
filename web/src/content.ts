// The shapes of what is built into the playground.

export interface Example {
  /** Under examples/, without ".lua". */
  path: string;
  title: string;
  summary: string;
  source: string;
}

export interface Page {
  name: string;
  title: string;
  html: string;
  /** Its blocks of Lua, each made into a whole script. */
  blocks: string[];
}

export interface Member {
  name: string;
  type: string;
  help: string;
}

/** scripts/types/lob.lua. A class's members include those that it inherits. */
export interface Api {
  classes: Record<string, Member[]>;
  aliases: Record<string, string>;
}
