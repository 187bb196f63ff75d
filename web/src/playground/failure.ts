// Marks the line at which the running program stopped with a BASIC error.

import { ChangeSet, StateEffect, StateField } from "@codemirror/state";
import type { Text } from "@codemirror/state";
import { Decoration, EditorView, WidgetType } from "@codemirror/view";
import type { DecorationSet } from "@codemirror/view";
import type { Failure } from "../core";
import { box } from "../dom";

/** The text that was run, and what has been typed since. */
interface Run {
  text: Text;
  changes: ChangeSet;
  marks: DecorationSet;
}

class Report extends WidgetType {
  constructor(private readonly text: string) {
    super();
  }

  toDOM(): HTMLElement {
    return Object.assign(box("report", this.text), { role: "alert" });
  }
}

const started = StateEffect.define();
const marked = StateEffect.define<DecorationSet>();

const runOf = (text: Text): Run => ({
  text,
  changes: ChangeSet.empty(text.length),
  marks: Decoration.none,
});

export const failureMark = StateField.define<Run>({
  create: ({ doc }) => runOf(doc),
  update(run, { effects, changes, newDoc }) {
    if (effects.some((it) => it.is(started))) return runOf(newDoc);
    const marks = effects.find((it) => it.is(marked))?.value ?? run.marks.map(changes);
    return { text: run.text, changes: run.changes.compose(changes), marks };
  },
  provide: (field) => EditorView.decorations.from(field, (run) => run.marks),
});

export function noteRun(view: EditorView): void {
  view.dispatch({ effects: started.of(null) });
}

export function markFailure(view: EditorView, { report, line: number, row }: Failure): void {
  const { text, changes } = view.state.field(failureMark);
  row ??= [...text.iterLines()].findIndex((line) => parseInt(line, 10) === number) + 1;
  if (row < 1 || row > text.lines) return;
  const line = view.state.doc.lineAt(changes.mapPos(text.line(row).from, 1));
  const marks = Decoration.set([
    Decoration.line({ class: "failed" }).range(line.from),
    Decoration.widget({ widget: new Report(report), block: true, side: 1 }).range(line.to),
  ]);
  view.dispatch({
    effects: [marked.of(marks), EditorView.scrollIntoView(line.from, { yMargin: 60 })],
  });
}
