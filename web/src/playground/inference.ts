// Works out what kind of thing is at a place in a script, from its tokens. The script is usually half written, so this
// looks only at what is near, and gives "" where it can't tell.
import type { Member } from "../content";
import { isMethod, type Types } from "./lua_types";

export interface Token {
  kind: "comment" | "string" | "number" | "name" | "symbol";
  text: string;
  from: number;
}

const TOKEN =
  /(?<comment>--\[(?<c>=*)\[[^]*?(?:\]\k<c>\]|$)|--.*)|(?<string>\[(?<s>=*)\[[^]*?(?:\]\k<s>\]|$)|"(?:\\[^]|[^"\\\n])*"?|'(?:\\[^]|[^'\\\n])*'?)|(?<number>\d[\w.]*)|(?<name>[a-zA-Z_]\w*)|[=~<>]=|\.\.+|::|\S/g;
const KINDS = ["comment", "string", "number", "name"] as const;
const DEEPEST = 40;

export const KEYWORDS =
  "and break do else elseif end false for function goto if in local nil not or repeat return then true until while".split(
    " ",
  );

export function tokenize(text: string): Token[] {
  return [...text.matchAll(TOKEN)].map((match) => ({
    kind: KINDS.find((kind) => match.groups?.[kind]) ?? "symbol",
    text: match[0],
    from: match.index,
  }));
}

const opens = (text: string): boolean => ["(", "{", "["].includes(text);
const closes = (text: string): boolean => [")", "}", "]"].includes(text);

/** All places are indexes into the tokens, which have no comments. */
export class Inference {
  private depth = 0;

  constructor(
    private readonly types: Types,
    private readonly tokens: Token[],
  ) {}

  text(at: number): string {
    return this.tokens[at]?.text ?? "";
  }

  private isName(at: number): boolean {
    return this.tokens[at]?.kind === "name" && !KEYWORDS.includes(this.text(at));
  }

  /** True if what ends here could be called or indexed. */
  private endsValue(at: number): boolean {
    return this.isName(at) || [")", "]"].includes(this.text(at));
  }

  /** The nearest open bracket before `at`, and how many commas of its own lie between. */
  private enclosing(at: number): { open: number; commas: number } {
    let [open, depth, commas] = [at - 1, 0, 0];
    for (; open >= 0 && (depth > 0 || !opens(this.text(open))); open--) {
      depth += Number(closes(this.text(open))) - Number(opens(this.text(open)));
      commas += Number(depth === 0 && this.text(open) === ",");
    }
    return { open, commas };
  }

  private closing(open: number): number {
    let at = open;
    for (let depth = 1; depth > 0 && ++at < this.tokens.length;)
      depth += Number(opens(this.text(at))) - Number(closes(this.text(at)));
    return at;
  }

  /** The last token of the chain of names, calls and indexes that starts here. */
  private chainEnd(start: number): number {
    let at = opens(this.text(start)) ? this.closing(start) : start;
    while (this.tokens[at + 1]) {
      if ([".", ":"].includes(this.text(at + 1)) && this.isName(at + 2)) at += 2;
      else if (opens(this.text(at + 1))) at = this.closing(at + 1);
      else if (this.tokens[at + 1]?.kind === "string") at++;
      else break;
    }
    return at;
  }

  /** The type of the expression that ends here. */
  typeAt(at: number): string {
    if (this.depth > DEEPEST) return "";
    this.depth++;
    const type = this.infer(at);
    this.depth--;
    return type;
  }

  private infer(at: number): string {
    if (this.isName(at)) return this.follows(at) ? (this.memberAt(at)?.type ?? "") : this.variable(at);
    const open = closes(this.text(at)) ? this.enclosing(at).open : at;
    if (this.text(at) === "]") return this.types.element(this.typeAt(open - 1));
    if (!this.endsValue(open - 1)) return this.text(at) === ")" ? this.typeAt(at - 1) : "";
    if (this.text(open - 1) === "require") return /^.lob.$/.test(this.text(open === at ? at : at - 1)) ? "lob" : "";
    if (this.text(open - 1) === "assert") return this.typeAt(this.chainEnd(open + 1));
    return this.types.signature(this.typeAt(open - 1)).result;
  }

  /** The "." or ":" before a place, if there is one. */
  follows(at: number): string | undefined {
    return [".", ":"].find((mark) => mark === this.text(at - 1));
  }

  /** What may stand here, after a "." or a ":". */
  membersAt(at: number): Member[] {
    return this.types.members(this.typeAt(at - 2)).filter((member) => isMethod(member) === (this.follows(at) === ":"));
  }

  /** The field, the method or the key of a table that is named here. */
  memberAt(at: number): Member | undefined {
    const members = this.follows(at) ? this.membersAt(at) : this.text(at + 1) === "=" ? this.keysAt(at) : [];
    return members.find(({ name }) => name === this.text(at));
  }

  /** The keys that may stand here, at the start of a field in a table. */
  keysAt(at: number): Member[] {
    const { open } = this.enclosing(at);
    const starts = ["{", ",", ";"].includes(this.text(at - 1)) && this.text(open) === "{";
    return starts ? this.types.keys(this.expectedAt(open)) : [];
  }

  /** The type that the expression which starts here should have. */
  expectedAt(at: number): string {
    if (["=", "==", "~="].includes(this.text(at - 1))) return this.memberAt(at - 2)?.type ?? "";
    const { open, commas } = this.endsValue(at - 1) ? { open: at, commas: 0 } : this.enclosing(at);
    if (open !== at && this.text(open) !== "(") return "";
    return this.types.signature(this.typeAt(open - 1)).parameters[commas]?.type ?? "";
  }

  /** The first and last of the names, with commas between, that one is among. */
  private listAround(at: number): [number, number] {
    let [first, last] = [at, at];
    while (this.text(first - 1) === "," && this.isName(first - 2)) first -= 2;
    while (this.text(last + 1) === "," && this.isName(last + 2)) last += 2;
    return [first, last];
  }

  /** The type that a variable is given here, if this is a place that gives it one. */
  private definedAt(at: number): string {
    const [first, last] = this.listAround(at);
    const place = (at - first) / 2;
    if (this.text(first - 2) === "function" && this.text(first - 1) === "(")
      return this.types.signature(this.expectedAt(first - 2)).parameters[place]?.type ?? "";
    if (this.text(last + 1) === "in" && this.text(last + 2) === "ipairs" && place === 1)
      return this.types.element(this.typeAt(this.chainEnd(last + 4)));
    if (this.text(last + 1) !== "=" || this.follows(first) || this.text(this.enclosing(first).open) === "{") return "";
    let end = this.chainEnd(last + 2);
    for (let skipped = 0; skipped < place; skipped++) {
      if (this.text(end + 1) !== ",") return "";
      end = this.chainEnd(end + 2);
    }
    return end < this.tokens.length ? this.typeAt(end) : "";
  }

  /** From the last place that gives it a type; failing that, from its name, so that a `world` is a world. */
  private variable(at: number): string {
    const name = this.text(at);
    for (let earlier = at - 1; earlier >= 0; earlier--) {
      const type = this.text(earlier) === name && this.isBound(earlier, at) && this.definedAt(earlier);
      if (type) return type;
    }
    return (
      [name, `lob.${name.charAt(0).toUpperCase()}${name.slice(1)}`].find((guess) => this.types.isClass(guess)) ?? ""
    );
  }

  /** False for `ball` on the right of `ball = ball.parent`, which is not yet what the left will be. */
  private isBound(definition: number, use: number): boolean {
    const [, last] = this.listAround(definition);
    return this.text(last + 1) !== "=" || this.chainEnd(last + 2) < use;
  }
}
