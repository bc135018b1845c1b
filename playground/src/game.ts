// A game in progress. The engine knows the rules; this shows each turn and passes on what the player does.

import { pressKey } from "../../src/report/page/script/actions.js";
import type { Player } from "../../src/report/page/script/player.js";
import { solutionView } from "../../src/report/page/script/views.js";
import { BoatControls } from "./boat.ts";
import type { ControlledGame, Controls, Position } from "./controls.ts";
import { button, byId, element, printable, say } from "./dom.ts";
import type { Engine } from "./engine.ts";
import { Overlay } from "./marks.ts";
import { MoveControls } from "./moves.ts";
import { listenForPointing } from "./pointing.ts";
import type { GameAction, Said, Try, Turn } from "./protocol.ts";

/** The first part of a crossing, which the boat spends ashore, is left out. */
const HEAD_START = 0.16;

/** "has_key = true" is "has key: yes". */
const inWords = (remark: string): string => remark.replace(" = ", ": ").replaceAll("_", " ").replace(/: true$/, ": yes").replace(/: false$/, ": no");

export class Game implements ControlledGame {
  view: View;
  private start: Start;
  private readonly steps: Step[] = [];
  private controls: Controls;
  private readonly open = new AbortController();
  private readonly panel = byId("game", HTMLElement);
  private readonly message = byId("message", HTMLElement);
  private readonly rule = byId("rule", HTMLDetailsElement);
  private readonly buttons = byId("moves", HTMLElement);
  private readonly overlay = new Overlay(this.panel);
  private dragged?: [Position, Position];
  /** Of the turn that is asked for. A gesture waits for it, since it is about the pieces as they will be. */
  private awaited: Promise<void> = Promise.resolve();

  constructor(private readonly engine: Engine, private readonly player: Player, private readonly data: Data, first: Turn, private readonly save: (tries: Try[]) => void) {
    const { signal } = this.open;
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
    this.panel.addEventListener("click", ({ detail, target }) => detail > 0 && !(target instanceof HTMLInputElement) && this.takeFocus(), { signal });
    addEventListener("pointerdown", () => this.overlay.dropCursor(), { signal });
    listenForPointing(player.stage, {
      tap: (at) => this.inTurn(() => this.controls.tap(at)),
      grips: (at) => this.controls.grips(at),
      drag: (from, to) => this.inTurn(() => this.controls.drag(from, to)),
      dragging: (line) => {
        this.dragged = line;
        player.render();
      },
    }, signal);
    this.controls.offer(first);
    this.showView();
    this.take(first);
  }

  close(): void {
    this.open.abort();
    this.overlay.root.remove();
    this.panel.hidden = true;
  }

  state(): State {
    return (this.steps.at(-1) ?? this.start).state;
  }

  act(action: GameAction): void {
    if (this.open.signal.aborted) return;
    if (action.do === "hint") {
      this.tell(["quiet", "Thinking…"]);
      this.overlay.dropCursor();
      this.takeFocus();
    }
    this.awaited = this.engine.ask("play", { action }).then(
      (turn) => {
        this.save(turn.tries);
        this.take(turn);
      },
      (error) => this.tell(["bad", `The engine failed (${error}). A reload takes the game up again.`]),
    );
  }

  tell(said?: Said, rule: string | null = null): void {
    say(this.message, said ?? ["quiet", this.controls.instructions]);
    this.rule.hidden = rule === null;
    this.rule.open = false;
    this.rule.lastElementChild?.replaceChildren(printable(rule ?? ""));
  }

  /** The focus keeps its place among them. */
  showButtons(buttons: HTMLElement[]): void {
    const all = (): HTMLElement[] => [...this.buttons.querySelectorAll<HTMLElement>("button, input")];
    const focused = all().findIndex((control) => control === document.activeElement);
    this.buttons.replaceChildren(...buttons);
    if (focused >= 0) (all()[focused] ?? all().at(-1) ?? this.panel).focus({ preventScroll: true });
  }

  redraw(): void {
    this.player.jumpTo(this.steps.length);
  }

  pressKey(event: KeyboardEvent): void {
    // Enter works the button that has the focus, unless that one only says who is aboard.
    if (event.key === "Enter" && event.target instanceof Element && event.target.matches("button:not(.passenger), a, summary")) return;
    pressKey(event, [
      ...this.controls.keys,
      ...this.overlay.keys(),
      [null, ["u", "Backspace"], () => this.act({ do: "undo" })],
      [null, ["r"], () => this.act({ do: "restart" })],
      [null, ["h", "?"], () => this.act({ do: "hint" })],
      [null, ["s"], () => (this.rule.open = !this.rule.open)],
    ]);
  }

  /** Once the last move has been answered, and its pieces have come to rest. */
  private inTurn(gesture: () => void): void {
    const { awaited } = this;
    void awaited.then(() => {
      if (awaited !== this.awaited) return this.inTurn(gesture);
      this.redraw();
      gesture();
    });
  }

  /** From a button, which Enter would only press again. */
  private takeFocus(): void {
    this.panel.focus({ preventScroll: true });
  }

  private newView(): View {
    const view = solutionView({ ...this.data, solutions: [{ summary: "", steps: this.steps, start: this.start }] }, 0);
    return {
      ...view,
      caption: (step) => (view.remarks?.(step) ?? []).map((remark) => inWords(remark)).join(" · "),
      draw: (time) => {
        view.draw(time);
        this.overlay.show(time === this.steps.length ? this.controls.marks() : { marks: [] }, this.dragged);
      },
    };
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
      this.showView();
    }
    player.jumpTo(turn.kept);
    steps.length = turn.kept;
    for (const step of turn.steps) steps.push(step);
    this.view.steps = steps.length;

    this.controls.offer(turn);
    if (turn.hint) this.tell(["plain", `Hint: ${this.controls.hintInWords}. ${turn.hint.outlook}`]);
    else this.tell(turn.message[1] ? turn.message : undefined, turn.rule);
    this.showScore(turn);
    if (turn.hint) this.buttons.querySelector(".hinted")?.scrollIntoView({ block: "nearest" });
    player.jumpTo(turn.steps.length === 1 ? turn.kept + (this.data.scene.kind === "river" ? HEAD_START : 0) : steps.length);
    player.glideTo(steps.length);
  }

  private showScore({ score, hints, win }: Turn): void {
    byId("score", HTMLElement).textContent = `You: ${score}${hints > 0 ? ` · ${hints} ${hints === 1 ? "hint" : "hints"}` : ""}`;
    const figure = (name: string, count: string): HTMLElement => element("p", "", name, element("b", "", count), win?.unit ?? "");
    byId("win", HTMLElement).replaceChildren(...(win ? [figure("You", win.own), figure("Best", win.best ?? "?")] : []));
  }

  private showView(): void {
    this.player.show(this.view, 0);
    this.player.stage.append(this.overlay.root);
    this.player.render();
  }
}
