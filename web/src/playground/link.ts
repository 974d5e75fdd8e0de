// Links that carry a project in their fragment. They are a stored format: docs/browser.md describes it.
import { fromBase64, gunzip, gzip, toBase64, utf8 } from "../bytes";
import { fromJson, toJson, type Project } from "../project";

const VERSION = 1;
const MOST_BYTES = 8 * 2 ** 20; // once it is uncompressed

export type Form = "edit" | "play";

export async function toFragment(project: Project, form: Form): Promise<string> {
  const text = toBase64(await gzip(utf8(toJson(project))));
  return `#${form}/${VERSION}/${text.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}`;
}

/** Takes what follows the form. Throws an error that is fit to show. */
export async function fromFragment(version: string, text: string): Promise<Project> {
  if (Number(version) > VERSION)
    throw new Error("This link is from a newer version of lob. Reload the page to update it.");
  try {
    if (version !== String(VERSION)) throw new Error();
    const bytes = await gunzip(fromBase64(text.replaceAll("-", "+").replaceAll("_", "/")), MOST_BYTES);
    const project = fromJson(new TextDecoder().decode(bytes));
    if (project.source === undefined) throw new Error();
    return project;
  } catch {
    throw new Error(
      "This link is damaged or cut off. Ask for it again, and copy all of it: some apps shorten long links.",
    );
  }
}
