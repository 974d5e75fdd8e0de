// Reading the types of lua-language-server's annotations, which are kept as text.
import type { Api, Member } from "../content";

/** Splits at each `separator` that is outside all brackets. */
function split(text: string, separator: string): string[] {
  const parts = [""];
  let depth = 0;
  for (const character of text) {
    depth += Number("({<[".includes(character)) - Number(")}>]".includes(character));
    if (character === separator && depth === 0) parts.push("");
    else parts[parts.length - 1] += character;
  }
  return parts.map((part) => part.trim()).filter(Boolean);
}

/** Reads "a: x, b?: y". */
const named = (list: string): Member[] =>
  split(list, ",").map((part) => {
    const [, name = part, type = "any"] = /^([^:?]+)\??: (.*)$/.exec(part) ?? [];
    return { name, type, help: "" };
  });

export class Types {
  constructor(private readonly api: Api) {}

  /** The alternatives of a union, with aliases followed. */
  private alternatives(type: string): string[] {
    if (type.startsWith("fun(")) return [type];
    return split(type, "|")
      .map((part) => part.replace(/\?$/, ""))
      .flatMap((part) =>
        Object.hasOwn(this.api.aliases, part) ? this.alternatives(this.api.aliases[part] ?? "") : part,
      );
  }

  isClass(name: string): boolean {
    return Object.hasOwn(this.api.classes, name);
  }

  members(type: string): Member[] {
    const all = this.alternatives(type).flatMap((part) =>
      part.startsWith("{") ? named(part.slice(1, -1)) : this.isClass(part) ? (this.api.classes[part] ?? []) : [],
    );
    return all.filter((member, i) => all.findIndex(({ name }) => name === member.name) === i);
  }

  /** The members that a script writes into a table of this type. A class with methods is made by lob instead. */
  keys(type: string): Member[] {
    const written = this.alternatives(type).filter((part) => !this.members(part).some(isMethod));
    return this.members(written.join("|"));
  }

  member(type: string, name: string): Member | undefined {
    return this.members(type).find((member) => member.name === name);
  }

  /** The strings that the type allows by name. */
  choices(type: string): string[] {
    return this.alternatives(type).flatMap((part) => /^"(.*)"$/.exec(part)?.[1] ?? []);
  }

  element(type: string): string {
    return this.alternatives(type).flatMap((part) => (part.endsWith("[]") ? part.slice(0, -2) : []))[0] ?? "";
  }

  /** Without `self`. */
  signature(type: string): { parameters: Member[]; result: string } {
    const [head = "", ...tail] = split(this.alternatives(type).find((part) => part.startsWith("fun(")) ?? "", ":");
    return {
      parameters: named(head.slice("fun(".length, -1)).filter(({ name }) => name !== "self"),
      result: split(tail.join(": "), ",")[0] ?? "",
    };
  }
}

export const isMethod = (member: Member): boolean => member.type.startsWith("fun(self");
