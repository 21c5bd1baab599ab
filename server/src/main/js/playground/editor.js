// The code's editor. It leaves Tab to the browser, so that the keyboard is never trapped.

import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { javascript } from "@codemirror/lang-javascript";
import { python } from "@codemirror/lang-python";
import { indentOnInput, indentUnit, syntaxHighlighting } from "@codemirror/language";
import { Compartment, EditorState } from "@codemirror/state";
import { Decoration, EditorView, keymap, lineNumbers } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";

const SYNTAXES = {
  javascript: javascript(),
  typescript: javascript({ typescript: true }),
  python: [python(), indentUnit.of("    ")],
  shell: [],
};
const FAILED = Decoration.line({ class: "failed-line" });

export class Editor {
  #syntax = new Compartment();
  #failure = new Compartment();
  #view;
  #extensions;

  constructor(parent, onEdit) {
    this.#view = new EditorView({ parent });
    this.#extensions = [
      lineNumbers(),
      history(),
      indentOnInput(),
      syntaxHighlighting(classHighlighter),
      // The page runs the program on this key, which would otherwise add a line too.
      keymap.of([{ key: "Mod-Enter", run: () => true }, ...defaultKeymap, ...historyKeymap]),
      EditorView.contentAttributes.of({ id: "code", "aria-label": "Code", tabindex: "0" }),
      EditorView.updateListener.of((update) => {
        if (!update.docChanged) return;
        queueMicrotask(() => this.markFailure(null));
        onEdit();
      }),
      this.#syntax.of([]),
      this.#failure.of([]),
    ];
  }

  get code() {
    return this.#view.state.doc.toString();
  }

  /** This is no edit, and starts a new history of them. */
  load(code) {
    this.#view.setState(EditorState.create({ doc: code, extensions: this.#extensions }));
  }

  setLanguage(language) {
    this.#view.dispatch({ effects: this.#syntax.reconfigure(SYNTAXES[language]) });
  }

  markFailure(line) {
    const { doc } = this.#view.state;
    const marks = line >= 1 && line <= doc.lines ? [FAILED.range(doc.line(line).from)] : [];
    const decorations = EditorView.decorations.of(Decoration.set(marks));
    this.#view.dispatch({ effects: this.#failure.reconfigure(decorations) });
  }
}
