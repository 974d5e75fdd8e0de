// Completion and hover help in the editor, made from the type definitions.
import {
  autocompletion,
  type Completion,
  type CompletionContext,
  type CompletionResult,
} from "@codemirror/autocomplete";
import type { Extension } from "@codemirror/state";
import { hoverTooltip, type EditorView, type Tooltip } from "@codemirror/view";
import { api } from "built-in";
import type { Member } from "../content";
import { h } from "../dom";
import { Inference, KEYWORDS, tokenize } from "./inference";
import { isMethod, Types } from "./lua_types";

const types = new Types(api);

const GLOBALS = "assert error ipairs math pairs pcall print require select string table tonumber tostring type";
const LIBRARIES = new Map([
  ["math", "abs acos asin atan ceil cos deg exp floor huge log max min pi rad random sin sqrt tan"],
  ["string", "find format gmatch gsub lower match rep sub upper"],
  ["table", "concat insert move remove sort unpack"],
]);

const isFunction = (member: Member): boolean => member.type.startsWith("fun(");
const shortType = (type: string): string =>
  type
    .replace(/^fun\((self\??: [\w.]+(, )?)?/, "(")
    .replaceAll("lob.", "")
    .replaceAll("|", " | ");

function describe(member: Member): HTMLElement {
  const keys = types
    .signature(member.type)
    .parameters.flatMap(({ type }) => (/Options/.test(type) ? types.keys(type) : []));
  return h(
    "div.help",
    {},
    h("code", {}, h("b", {}, member.name), `${isFunction(member) ? "" : ": "}${shortType(member.type)}`),
    !!member.help && h("p", {}, ...member.help.split("`").map((part, i) => (i % 2 ? h("code", {}, part) : part))),
    keys.length > 0 && h("p.keys", {}, `Keys: ${keys.map(({ name }) => name).join(", ")}`),
  );
}

const option = (member: Member, ending = ""): Completion => ({
  label: member.name,
  apply: member.name + ending,
  type: isMethod(member) ? "method" : isFunction(member) ? "function" : "property",
  info: () => describe(member),
  boost: 1,
});

const words = (list: Iterable<string>, type: string): Completion[] => [...list].map((label) => ({ label, type }));

function complete(context: CompletionContext): CompletionResult | null {
  const all = tokenize(context.state.sliceDoc(0, context.pos));
  const last = all.at(-1);
  const current = last && last.from + last.text.length === context.pos && last.kind !== "symbol" ? last : undefined;
  const tokens = all.filter((token) => token.kind !== "comment" && token !== current);
  const inference = new Inference(types, tokens);
  const at = tokens.length;
  if (current?.kind === "string" && /^["']\w*$/.test(current.text))
    return {
      from: current.from + 1,
      options: words(types.choices(inference.expectedAt(at)), "enum"),
      validFor: /^\w*$/,
    };
  if (current && current.kind !== "name") return null;

  const found = (options: Completion[]): CompletionResult => ({
    from: current?.from ?? context.pos,
    options,
    validFor: /^\w*$/,
  });
  if (inference.follows(at)) {
    const library = LIBRARIES.get(inference.text(at - 2));
    return found(
      library ? words(library.split(" "), "function") : inference.membersAt(at).map((member) => option(member)),
    );
  }
  if (!current && !context.explicit) return null;
  const keys = inference.keysAt(at);
  if (keys.length && !types.member("lob.Vec", keys[0]?.name ?? "")) return found(keys.map((key) => option(key, " = ")));
  if (["local", "function", "for"].includes(inference.text(at - 1))) return null; // a new name
  const names = tokens.filter((token, i) => token.kind === "name" && !inference.follows(i)).map(({ text }) => text);
  const variables = [...new Set([...names, ...GLOBALS.split(" ")])].filter((name) => !KEYWORDS.includes(name));
  return found([...words(variables, "variable"), ...words(KEYWORDS, "keyword")]);
}

function hover(view: EditorView, position: number): Tooltip | null {
  const tokens = tokenize(view.state.doc.toString()).filter((token) => token.kind !== "comment");
  const at = tokens.findIndex(
    ({ kind, from, text }) => kind === "name" && from <= position && position <= from + text.length,
  );
  const token = tokens[at];
  if (!token || KEYWORDS.includes(token.text)) return null;
  const inference = new Inference(types, tokens);
  const member = inference.memberAt(at) ?? { name: token.text, type: inference.typeAt(at), help: "" };
  if (!member.type || member.type === member.name) return null;
  return {
    pos: token.from,
    end: token.from + token.text.length,
    above: true,
    create: () => ({ dom: describe(member) }),
  };
}

export const help: Extension = [
  autocompletion({ override: [complete], icons: false }),
  hoverTooltip(hover, { hideOnChange: true }),
];
