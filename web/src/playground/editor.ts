import { acceptCompletion, completionKeymap } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { lintKeymap } from "@codemirror/lint";
import { searchKeymap } from "@codemirror/search";
import { EditorState, StateEffect, StateField } from "@codemirror/state";
import type { Extension } from "@codemirror/state";
import {
  drawSelection,
  EditorView,
  highlightActiveLine,
  highlightSpecialChars,
  keymap,
  placeholder,
  showTooltip,
} from "@codemirror/view";
import type { Tooltip } from "@codemirror/view";
import { failureMark } from "./failure";
import type { Language } from "./language";

/** The hover's text, asked for by a key. It goes with the next move. */
const setHelp = StateEffect.define<Tooltip | null>();
const help = StateField.define<Tooltip | null>({
  create: () => null,
  update: (old, { effects, docChanged, selection }) =>
    effects.find((it) => it.is(setHelp))?.value ?? (docChanged || selection ? null : old),
  provide: (field) => showTooltip.from(field),
});

export class Editor {
  readonly view = new EditorView();
  private readonly extensions: Extension;

  constructor(language: Language, onEdit: () => void) {
    const showHelp = (view: EditorView): boolean => {
      view.dispatch({
        effects: setHelp.of(language.hover(view.state.doc, view.state.selection.main.head)),
      });
      return true;
    };
    this.extensions = [
      history(),
      drawSelection(),
      highlightActiveLine(),
      highlightSpecialChars(),
      placeholder('10 PRINT "HELLO"'),
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({ "aria-label": "The listing" }),
      // The page opens dropped files, which must not be pasted in as well.
      EditorView.domEventHandlers({ drop: ({ dataTransfer }) => !!dataTransfer?.files.length }),
      // Enter always ends the line, and Tab leaves the editor unless it takes a completion.
      keymap.of([
        { key: "Tab", run: acceptCompletion },
        { key: "F1", run: showHelp },
        ...completionKeymap.filter(({ key }) => key !== "Enter"),
        ...defaultKeymap.filter(({ key }) => key !== "Mod-Enter"),
        ...historyKeymap,
        ...searchKeymap,
        ...lintKeymap,
      ]),
      language.extension,
      failureMark,
      help,
      EditorView.updateListener.of(({ docChanged }) => {
        if (docChanged) onEdit();
      }),
    ];
  }

  get text(): string {
    return this.view.state.doc.toString();
  }

  /** With a new history, so that undo cannot bring one listing into another. */
  open(text: string): void {
    this.view.setState(EditorState.create({ doc: text, extensions: this.extensions }));
  }

  /** In place of any `#! model` or `#! dialect`, or else above the first line that is no comment. */
  setModel(model: string): void {
    const { text } = this;
    const old = [...text.matchAll(/^[ \t]*#![ \t]*(?:model|dialect)\b.*\n?/gim)];
    const from = old[0]?.index ?? /^(?:#.*\n)*/.exec(text)?.[0].length ?? 0;
    const removals = old.map((line) => ({ from: line.index, to: line.index + line[0].length }));
    this.view.dispatch({ changes: [{ from, insert: `#! model ${model}\n` }, ...removals] });
  }

  goTo(at: number): void {
    this.view.dispatch({
      selection: { anchor: Math.min(at, this.view.state.doc.length) },
      scrollIntoView: true,
    });
    this.view.focus();
  }
}
