// Measurements that are dropped, chosen or pasted, and the script that fits them with no code.
import { utf8 } from "../bytes";
import { button, h, iconButton } from "../dom";
import { scriptName, type Script } from "./document";
import source from "./fit_data.lua";
import { chooseFiles, withFiles } from "./uploads";

const FILE = "data.csv"; // as the script names it

export const isData = (file: File): boolean => /\.(csv|tsv|txt|dat|xlsx?|ods)$/i.test(file.name);
export const isFit = (script: Script): boolean => script.source === source;

/** Several lines, most of which have two numbers. */
export const looksLikeData = (text: string): boolean => (text.match(/^.*\d[\t,; ]+[-−]?\d.*$/gm) ?? []).length >= 3;

export const pasted = (text: string): File => new File([utf8(text)], "pasted.csv");

export async function fitScript(file: File): Promise<Script> {
  const [bytes = new Uint8Array()] = (await withFiles(new Map(), [file])).values();
  const name = scriptName(`fit of ${file.name.replace(/\.\w+$/, "")}`);
  return { name, source, settings: new Map(), files: new Map([[FILE, bytes]]) };
}

export function askForData(given: (file: File) => void): void {
  const text = h("textarea", {
    rows: 9,
    wrap: "off",
    spellcheck: false,
    autofocus: true,
    "aria-label": "Measurements",
    placeholder: "t (s)\tx (m)\ty (m)\n0\t0\t1\n0.1\t0.3\t1.35",
  });
  const fit = button("Fit", () => (text.value.trim() ? given(pasted(text.value)) : text.focus()));
  fit.classList.add("primary");
  const choose = button("Choose a file…", () => chooseFiles(([file]) => file && given(file)), "file");
  const dialog: HTMLDialogElement = h(
    "dialog.share",
    { "aria-label": "Fit measurements", onclose: () => dialog.remove() },
    h(
      "div",
      {},
      h(
        "header",
        {},
        h("h2", {}, "Fit measurements"),
        iconButton("Close", () => dialog.close(), "close"),
      ),
      h(
        "section",
        {},
        h(
          "p",
          {},
          "Paste times and places from a spreadsheet, or choose a file from Tracker, Logger Pro or Capstone. Nothing is uploaded.",
        ),
        text,
        h("div.row", {}, fit, choose),
      ),
    ),
  );
  document.body.append(dialog);
  dialog.showModal();
}
