// The code editor.
import {
  acceptCompletion,
  closeBrackets,
  closeBracketsKeymap,
  closeCompletion,
  currentCompletions,
  selectedCompletionIndex,
} from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { bracketMatching, indentOnInput, StreamLanguage, syntaxHighlighting } from "@codemirror/language";
import { lua } from "@codemirror/legacy-modes/mode/lua";
import { setDiagnostics } from "@codemirror/lint";
import { searchKeymap } from "@codemirror/search";
import { EditorState, Prec, Transaction, type Extension } from "@codemirror/state";
import { EditorView, highlightActiveLine, keymap, lineNumbers, tooltips } from "@codemirror/view";
import { classHighlighter, highlightCode } from "@lezer/highlight";
import { h } from "../dom";
import { help } from "./help";

const language = StreamLanguage.define(lua);

/** Lua as coloured text, for outside the editor. */
export function highlight(code: string): Node[] {
  const nodes: Node[] = [];
  highlightCode(
    code,
    language.parser.parse(code),
    classHighlighter,
    (text, className) => nodes.push(h("span", { className }, text)),
    () => nodes.push(new Text("\n")),
  );
  return nodes;
}

/** After a word that is whole already, such as `end`, Enter begins a new line rather than completes. */
function closeIfWhole(view: EditorView): boolean {
  const word = view.state.wordAt(view.state.selection.main.head);
  const typed = word && view.state.sliceDoc(word.from, word.to);
  const whole = currentCompletions(view.state).findIndex(({ label }) => label === typed);
  if (whole >= 0 && !selectedCompletionIndex(view.state)) closeCompletion(view);
  return false;
}

export class Editor {
  readonly view = new EditorView();
  private readonly extensions: Extension;

  constructor(edited: () => void, run: () => void) {
    this.extensions = [
      lineNumbers(),
      highlightActiveLine(),
      history(),
      indentOnInput(),
      bracketMatching(),
      closeBrackets(),
      language,
      syntaxHighlighting(classHighlighter),
      Prec.highest(keymap.of([{ key: "Enter", run: closeIfWhole }])),
      help,
      tooltips({ parent: document.body }),
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({ "aria-label": "The script. Press Escape and then Tab to leave it." }),
      keymap.of([
        { key: "Mod-Enter", run: () => (run(), true) },
        { key: "Tab", run: acceptCompletion },
        ...closeBracketsKeymap,
        ...defaultKeymap,
        ...searchKeymap,
        ...historyKeymap,
        indentWithTab,
      ]),
      EditorView.updateListener.of((update) => {
        if (update.transactions.some((each) => each.docChanged && !each.annotation(Transaction.remote))) edited();
      }),
    ];
  }

  get text(): string {
    return this.view.state.doc.toString();
  }

  /** Begins a new history. */
  open(text: string): void {
    this.view.setState(EditorState.create({ doc: text, extensions: this.extensions }));
  }

  /** Takes an edit that was made in another tab. */
  follow(text: string): void {
    const changes = { from: 0, to: this.view.state.doc.length, insert: text };
    if (text !== this.text) this.view.dispatch({ changes, annotations: Transaction.remote.of(true) });
  }

  /** Marks one line, or with no number none. */
  mark(number?: number, message = ""): void {
    const { doc } = this.view.state;
    const line = number ? doc.line(Math.min(number, doc.lines)) : undefined;
    const marks = line
      ? [{ from: line.from + line.text.search(/\S|$/), to: line.to, severity: "error" as const, message }]
      : [];
    this.view.dispatch(setDiagnostics(this.view.state, marks));
  }
}
