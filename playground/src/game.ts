// A game in progress. The engine knows the rules; this shows each turn and passes on what the player does.

import { pressKey } from "../../src/report/page/script/actions.js";
import type { Player } from "../../src/report/page/script/player.js";
import { solutionView } from "../../src/report/page/script/views.js";
import { BoatControls } from "./boat.ts";
import type { ControlledGame, Controls } from "./controls.ts";
import { button, byId, say } from "./dom.ts";
import type { Engine } from "./engine.ts";
import { MoveControls } from "./moves.ts";
import type { GameAction, Try, Turn } from "./protocol.ts";

/** The first part of a step, which a boat spends ashore, is left out. */
const HEAD_START = 0.16;

export class Game implements ControlledGame {
  view: View;
  private start: Turn["start"];
  private readonly steps: Step[] = [];
  private controls: Controls;
  private readonly open = new AbortController();
  private readonly panel = byId("game", HTMLElement);
  private readonly message = byId("message", HTMLElement);
  private readonly buttons = byId("moves", HTMLElement);

  constructor(private readonly engine: Engine, private readonly player: Player, private readonly data: Data, first: Turn, private readonly save: (tries: Try[]) => void) {
    this.start = first.start;
    this.view = this.newView();
    this.controls = this.newControls();
    this.panel.hidden = false;
    if (document.activeElement?.closest("nav")) this.takeFocus();
    byId("game-actions", HTMLElement).replaceChildren(
      button("", "Undo", () => this.act({ do: "undo" })),
      button("", "Restart", () => this.act({ do: "restart" })),
      button("", "Hint", () => this.act({ do: "hint" })),
    );
    this.panel.addEventListener("click", ({ detail, target }) => detail > 0 && !(target instanceof HTMLInputElement) && this.takeFocus(), { signal: this.open.signal });
    this.showView();
    this.take(first);
  }

  close(): void {
    this.open.abort();
    this.panel.hidden = true;
  }

  state(): State {
    return this.steps.at(-1)?.state ?? this.start?.state ?? this.data.start;
  }

  act(action: GameAction): void {
    if (this.open.signal.aborted) return;
    if (action.do === "hint") {
      say(this.message, ["quiet", "Thinking…"]);
      this.takeFocus();
    }
    this.engine.ask("play", { action }).then(
      (turn) => {
        this.save(turn.tries);
        this.take(turn);
      },
      (error) => say(this.message, ["bad", `The engine failed (${error}). A reload takes the game up again.`]),
    );
  }

  /** The focus keeps its place among them. */
  showButtons(buttons: HTMLElement[]): void {
    const all = (): HTMLElement[] => [...this.buttons.querySelectorAll<HTMLElement>("button, input")];
    const focused = all().findIndex((control) => control === document.activeElement);
    this.buttons.replaceChildren(...buttons);
    if (focused >= 0) (all()[focused] ?? all().at(-1))?.focus({ preventScroll: true });
  }

  redraw(): void {
    this.player.jumpTo(this.steps.length);
  }

  pressKey(event: KeyboardEvent): void {
    // Enter works the button that has the focus, unless that one only says who is aboard.
    if (event.key === "Enter" && event.target instanceof Element && event.target.matches("button:not(.passenger), a")) return;
    pressKey(event, [
      ...this.controls.keys,
      [null, ["u", "Backspace"], () => this.act({ do: "undo" })],
      [null, ["r"], () => this.act({ do: "restart" })],
      [null, ["h", "?"], () => this.act({ do: "hint" })],
    ]);
  }

  /** From a button, which Enter would only press again. */
  private takeFocus(): void {
    this.panel.focus({ preventScroll: true });
  }

  private newView(): View {
    return solutionView({ ...this.data, solutions: [{ summary: "", steps: this.steps, ...(this.start && { start: this.start }) }] }, 0);
  }

  private newControls(): Controls {
    const { scene } = this.data;
    return scene.kind === "river" ? new BoatControls(this, scene) : new MoveControls(this, scene);
  }

  private take(turn: Turn): void {
    const { steps, player } = this;
    if (JSON.stringify(turn.start) !== JSON.stringify(this.start)) {
      this.start = turn.start;
      steps.length = 0;
      this.view = this.newView();
      this.controls = this.newControls();
      this.showView();
    }
    player.jumpTo(turn.kept);
    steps.length = turn.kept;
    for (const step of turn.steps) steps.push(step);
    this.view.steps = steps.length;

    this.controls.offer(turn);
    say(this.message, turn.message[1] ? turn.message : ["quiet", this.controls.instructions]);
    byId("score", HTMLElement).textContent = turn.score;
    if (turn.hint) this.buttons.querySelector(".hinted")?.scrollIntoView({ block: "nearest" });
    player.jumpTo(turn.steps.length === 1 ? turn.kept + HEAD_START : steps.length);
    player.glideTo(steps.length);
  }

  private showView(): void {
    const SWIPE_PIXELS = 24;
    const { signal } = this.open;
    this.player.show(this.view, 0);
    let from: PointerEvent | undefined;
    this.view.root.addEventListener("pointerdown", (event) => (from = event), { signal });
    this.view.root.addEventListener("pointerup", (event) => {
      if (!from || event.button !== 0 || (event.target instanceof Element && event.target.closest("button"))) return;
      const [across, down] = [event.clientX - from.clientX, event.clientY - from.clientY];
      from = undefined;
      if (Math.hypot(across, down) < SWIPE_PIXELS) this.controls.tap(event);
      else if (event.pointerType !== "mouse") this.controls.swipe?.(down, across);
    }, { signal });
  }
}
