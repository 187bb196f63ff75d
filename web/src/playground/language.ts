// Colours, errors, hover and completion in CodeMirror, all from the language server's own code.

import { autocompletion } from "@codemirror/autocomplete";
import type { CompletionContext, CompletionResult } from "@codemirror/autocomplete";
import { lintGutter, setDiagnostics } from "@codemirror/lint";
import type { Diagnostic } from "@codemirror/lint";
import { StateEffect, StateField } from "@codemirror/state";
import type { Extension, Text } from "@codemirror/state";
import { Decoration, EditorView, hoverTooltip } from "@codemirror/view";
import type { DecorationSet, Tooltip } from "@codemirror/view";
import { messageOf } from "../core";
import { renderMarkdown } from "./markdown";
import type { Analysis, Finding, Span, Tools } from "./tools";

const MIN_DELAY_MS = 60;
/** A listing that is slow to check waits this many times as long, so that typing stays smooth. */
const DELAY_FACTOR = 3;

const setColours = StateEffect.define<DecorationSet>();
const colours = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update: (old, { effects, changes }) =>
    effects.find((it) => it.is(setColours))?.value ?? old.map(changes),
  provide: (field) => EditorView.decorations.from(field),
});

export interface Context {
  /** The listing's file name and the machine that it is likely to be for. */
  describe(): { name: string; hint: string };
  onAnalysis(analysis: Analysis): void;
}

export class Language {
  private last: { text: Text; analysis: Analysis } | undefined;
  private delay = MIN_DELAY_MS;
  private timer: number | undefined;

  constructor(
    private readonly tools: Tools,
    private readonly context: Context,
  ) {}

  get extension(): Extension {
    return [
      colours,
      lintGutter(),
      hoverTooltip((view, at) => this.hover(view.state.doc, at)),
      autocompletion({
        override: [(context) => this.complete(context)],
        icons: false,
        defaultKeymap: false,
        // Or a quick Tab would leave the editor.
        interactionDelay: 0,
      }),
      EditorView.updateListener.of(({ docChanged, view }) => {
        if (!docChanged) return;
        clearTimeout(this.timer);
        this.timer = window.setTimeout(() => this.show(view), this.delay);
      }),
    ];
  }

  /** The listing's files or its machine have changed. */
  refresh(view: EditorView): void {
    this.last = undefined;
    this.show(view);
  }

  show(view: EditorView): Analysis {
    clearTimeout(this.timer);
    const { doc } = view.state;
    const analysis = this.analyze(doc);
    const marks = analysis.tokens
      .filter(([from, to]) => from < to && to <= doc.length)
      .map(([from, to, kind]) => Decoration.mark({ class: `tok-${kind}` }).range(from, to));
    const diagnostics = analysis.findings.map((finding) => diagnostic(finding, doc));
    view.dispatch(setDiagnostics(view.state, diagnostics), {
      effects: setColours.of(Decoration.set(marks, true)),
    });
    this.context.onAnalysis(analysis);
    return analysis;
  }

  hover(text: Text, at: number): Tooltip | null {
    this.analyze(text);
    const found = this.tools.call("hover", { at }).value;
    return (
      found && {
        pos: found.span[0],
        end: found.span[1],
        create: () => ({ dom: renderMarkdown(found.markdown) }),
      }
    );
  }

  private analyze(text: Text): Analysis {
    if (this.last?.text === text) return this.last.analysis;
    const started = performance.now();
    let analysis: Analysis;
    try {
      analysis = this.tools.call(
        "analyze",
        this.context.describe(),
        new TextEncoder().encode(text.toString()),
      ).value;
    } catch (error) {
      const finding: Finding = {
        span: [0, 0],
        isError: true,
        message: messageOf(error),
        fixes: [],
      };
      analysis = {
        family: this.last?.analysis.family ?? "spectrum",
        tokens: [],
        findings: [finding],
      };
    }
    this.delay = Math.max(MIN_DELAY_MS, DELAY_FACTOR * (performance.now() - started));
    this.last = { text, analysis };
    return analysis;
  }

  private complete(context: CompletionContext): CompletionResult | null {
    if (!context.explicit && !context.matchBefore(/@\w*|[A-Za-z][\w$]+/)) return null;
    this.analyze(context.state.doc);
    const { span, items } = this.tools.call("complete", { at: context.pos }).value;
    const options = items.map(({ text, detail, markdown }, index) => ({
      label: text,
      detail,
      sortText: String(index).padStart(5, "0"),
      ...(markdown && { info: () => renderMarkdown(markdown) }),
    }));
    return { from: span[0], options, validFor: /^@?[\w$%]*$/ };
  }
}

function diagnostic({ span, isError, message, fixes }: Finding, doc: Text): Diagnostic {
  const within = ([from, to]: Span): { from: number; to: number } => ({
    from: Math.min(from, doc.length),
    to: Math.min(to, doc.length),
  });
  const actions = fixes.map(({ title, span, text }) => ({
    name: title,
    apply: (view: EditorView): void => {
      // Its place holds only in the text that it was found in.
      if (view.state.doc === doc) view.dispatch({ changes: { ...within(span), insert: text } });
    },
  }));
  return { ...within(span), severity: isError ? "error" : "warning", message, actions };
}
