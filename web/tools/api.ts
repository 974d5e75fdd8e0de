// Reads the annotations of scripts/types/lob.lua, for the editor's help.
import type { Api, Member } from "../src/content";

/** A type ends at a space outside all brackets, unless a list of results goes on. The rest is help. */
function typeAndHelp(text: string): Omit<Member, "name"> {
  let end = 0;
  for (let depth = 0; end < text.length; end++) {
    const character = text.charAt(end);
    depth += Number("({<[".includes(character)) - Number(")}>]".includes(character));
    if (character === " " && depth === 0 && !":,".includes(text.charAt(end - 1))) break;
  }
  return { type: text.slice(0, end), help: text.slice(end + 1) };
}

export function readApi(annotations: string): Api {
  const api: Api = { classes: {}, aliases: {} };
  const parents = new Map<string, string[]>();
  let members: Member[] = [];
  for (const [, tag, name = "", rest = ""] of annotations.matchAll(/^---@(class|field|alias) ([\w.]+)[?:]? ?(.*)/gm)) {
    if (tag === "alias") api.aliases[name] = typeAndHelp(rest).type;
    if (tag === "field") members.push({ name, ...typeAndHelp(rest) });
    if (tag === "class") {
      api.classes[name] = members = [];
      parents.set(name, rest.split(", ").filter(Boolean));
    }
  }
  const all = (name: string): Member[] => [...(api.classes[name] ?? []), ...(parents.get(name) ?? []).flatMap(all)];
  return { ...api, classes: Object.fromEntries([...parents.keys()].map((name) => [name, all(name)])) };
}
