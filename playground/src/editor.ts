import { acceptCompletion, completionStatus, moveCompletionSelection, selectedCompletion } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { bracketMatching, indentUnit } from "@codemirror/language";
import { setDiagnostics } from "@codemirror/lint";
import { searchKeymap } from "@codemirror/search";
import { EditorState, Transaction } from "@codemirror/state";
import { EditorView, highlightSpecialChars, keymap, lineNumbers, placeholder } from "@codemirror/view";
import { byId } from "./dom.ts";
import { Engine } from "./engine.ts";
import { asDiagnostic, language, setReading } from "./language.ts";
import { type TextEditor, problemItem } from "./problems.ts";
import type { Problem, Reading } from "./protocol.ts";

const READING_DELAY_MS = 30;
const CHECKING_DELAY_MS = 350;
const ESCAPE_LASTS_MS = 2000;

interface Listener {
  onEdit(text: string): void;
  onReading(reading: Reading): void;
  /** The typing has paused. */
  onPause(): void;
}

function acceptFirstCompletion(view: EditorView): boolean {
  if (completionStatus(view.state) !== "active") return false;
  if (!selectedCompletion(view.state)) moveCompletionSelection(true)(view);
  return acceptCompletion(view);
}

export class Editor {
  private readonly view = new EditorView({ parent: byId("editor", HTMLElement) });
  private readonly list = byId("problems", HTMLElement);
  /** A check may take seconds, so it has an engine of its own. */
  private readonly reader: Engine;
  private readonly checker: Engine;
  private timers: number[] = [];
  private isReading = false;
  hasErrors = false;

  constructor(module: WebAssembly.Module, private readonly listener: Listener) {
    this.reader = new Engine(module);
    this.checker = new Engine(module);
  }

  get text(): string {
    return this.view.state.doc.toString();
  }

  /** With nothing to undo. */
  open(text: string): void {
    const extensions = [
      lineNumbers(),
      history(),
      bracketMatching(),
      highlightSpecialChars(),
      indentUnit.of("    "),
      placeholder("Write a puzzle here. The menu above has examples, and Help has the language."),
      language(this.reader),
      // If Tab left the editor, the next space would press a button.
      keymap.of([{ key: "Tab", run: acceptFirstCompletion }, indentWithTab, { key: "Mod-Enter", run: () => true }, ...defaultKeymap, ...historyKeymap, ...searchKeymap]),
      // CodeMirror lets Tab out after Escape, but not if a completion, even one not yet shown, has taken that key.
      EditorView.domEventObservers({ keydown: ({ key }, view) => key === "Escape" && view.setTabFocusMode(ESCAPE_LASTS_MS) }),
      EditorView.contentAttributes.of({ "aria-label": "The puzzle" }),
      EditorView.updateListener.of(({ docChanged, transactions }) => docChanged && this.onEdit(!transactions[0].annotation(Transaction.remote))),
    ];
    this.view.setState(EditorState.create({ doc: text, extensions }));
    this.list.replaceChildren();
    this.checkAgain();
  }

  checkAgain(): void {
    this.cancel();
    void this.read();
    void this.check();
  }

  /** Takes over an edit that was made elsewhere. It can be undone. */
  follow(insert: string): void {
    if (insert !== this.text) this.view.dispatch({ changes: { from: 0, to: this.view.state.doc.length, insert }, annotations: Transaction.remote.of(true) });
  }

  /** For the problems of the present text, whose places mean nothing in any other. */
  asItIs(): TextEditor {
    const { view } = this;
    const { doc } = view.state;
    return {
      select([anchor, head]) {
        if (doc !== view.state.doc) return;
        view.dispatch({ selection: { anchor: Math.min(anchor, doc.length), head: Math.min(head, doc.length) }, scrollIntoView: true });
        view.focus();
      },
      replace([from, to], insert) {
        if (doc === view.state.doc) view.dispatch({ changes: { from, to, insert }, scrollIntoView: true });
      },
    };
  }

  /** Returns whether it could. */
  async format(): Promise<boolean> {
    const { doc } = this.view.state;
    const { text } = await this.reader.ask("format", { text: this.text });
    if (typeof text !== "string") return false;
    if (doc === this.view.state.doc && text !== this.text) this.view.dispatch({ changes: { from: 0, to: doc.length, insert: text } });
    return true;
  }

  private cancel(): void {
    this.timers.forEach(clearTimeout);
    if (this.checker.isBusy) this.checker.stop();
  }

  private onEdit(isOwn: boolean): void {
    this.cancel();
    this.list.inert = true;
    const pause = (): void => {
      void this.check();
      this.listener.onPause();
    };
    this.timers = [window.setTimeout(() => this.read(), READING_DELAY_MS), window.setTimeout(pause, CHECKING_DELAY_MS)];
    if (isOwn) this.listener.onEdit(this.text);
  }

  private async read(): Promise<void> {
    // A reading that is under way starts the next one itself, so that they never pile up.
    if (this.isReading) return;
    this.isReading = true;
    const { doc } = this.view.state;
    const { highlights = [], completions = [], heuristics = [] } = await this.reader.ask("read", { text: this.text }).catch(() => ({}) as Partial<Reading>);
    this.isReading = false;
    if (doc !== this.view.state.doc) return this.read();
    const reading = { highlights, completions, heuristics };
    this.view.dispatch({ effects: setReading.of(reading) });
    this.listener.onReading(reading);
  }

  private async check(): Promise<void> {
    const { doc } = this.view.state;
    // The results say so if the engine fails.
    const none = { problems: [] as Problem[] };
    const { problems } = this.text.trim() ? await this.checker.ask("check", { text: this.text }).catch(() => none) : none;
    if (doc !== this.view.state.doc) return;
    const editor = this.asItIs();
    this.hasErrors = problems.some(({ severity }) => severity === "error");
    const diagnostics = problems.map((problem) => asDiagnostic(problem, (fix) => editor.replace(fix.range, fix.text)));
    this.view.dispatch(setDiagnostics(this.view.state, diagnostics));
    this.list.replaceChildren(...problems.map((problem) => problemItem(problem, editor)));
    this.list.inert = false;
  }
}
