// CodeMirror's extensions for the language. All that they know of it comes from the engine.

import { type Completion, type CompletionContext, type CompletionResult, autocompletion } from "@codemirror/autocomplete";
import type { Diagnostic } from "@codemirror/lint";
import { EditorState, type Extension, StateEffect, StateField } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, type Tooltip, hoverTooltip } from "@codemirror/view";
import { element, worded } from "./dom.ts";
import type { Engine } from "./engine.ts";
import { explained } from "./problems.ts";
import type { Problem, Reading } from "./protocol.ts";

export const setReading = StateEffect.define<Reading>();

/** From the latest reading, moved along with the edits since. */
const highlights = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update(marks, { changes, effects }) {
    const reading = effects.find((effect) => effect.is(setReading))?.value;
    if (!reading) return marks.map(changes);
    return Decoration.set(reading.highlights.map(([from, to, kind]) => Decoration.mark({ class: `token-${kind}`, kind }).range(from, to)));
  },
  provide: (field) => EditorView.decorations.from(field),
});

const words = StateField.define<Completion[]>({
  create: () => [],
  update(known, { effects }) {
    const reading = effects.find((effect) => effect.is(setReading))?.value;
    return reading?.completions.map((word) => ({ ...word, detail: word.detail ?? undefined })) ?? known;
  },
});

function complete(context: CompletionContext): CompletionResult | null {
  const { state, pos, explicit } = context;
  const word = context.matchBefore(/[\p{L}_][\p{L}\p{N}_]*/u);
  let isInProse = false;
  state.field(highlights).between(pos, pos, (from, _, { spec }) => {
    isInProse ||= from < pos && ["string", "comment"].includes(spec.kind);
  });
  if (!explicit && (isInProse || !word)) return null;
  // What has been typed so far may have been read as a name of its own.
  return { from: word?.from ?? pos, options: state.field(words).filter(({ label }) => label !== word?.text) };
}

async function hover(engine: Engine, view: EditorView, offset: number): Promise<Tooltip | null> {
  const { range, heading = "", code } = await engine.ask("hover", { text: view.state.doc.toString(), offset });
  if (!range) return null;
  const dom = element("div", "explained", ...worded(heading), element("p", "code", code ?? ""));
  return { pos: range[0], end: range[1], create: () => ({ dom }) };
}

export function language(engine: Engine): Extension {
  return [
    highlights,
    words,
    // Enter ends a line unless a word has been chosen, since a new name often begins as a keyword does.
    autocompletion({ override: [complete], selectOnOpen: false, icons: false }),
    hoverTooltip((view, offset) => hover(engine, view, offset)),
    EditorState.languageData.of(() => [{ commentTokens: { line: "#" } }]),
  ];
}

export function asDiagnostic(problem: Problem, mend: (fix: NonNullable<Problem["fix"]>) => void): Diagnostic {
  const { severity, message, range, fix } = problem;
  const [from, to] = range ?? [0, 0];
  return { from, to, severity, message, renderMessage: () => explained(problem), actions: fix ? [{ name: "Fix", apply: () => mend(fix) }] : [] };
}
