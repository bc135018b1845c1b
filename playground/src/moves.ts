// The controls where moves are picked: by a button, an arrow, or pointing at a cell or a node.

import { type Controls, type ControlledGame, numberKeys } from "./controls.ts";
import { button, colour, element } from "./dom.ts";
import type { Cell, Offer, Turn } from "./protocol.ts";

/** Up to so many moves keep their places, whether or not they can be made. */
const MOST_IN_PLACE = 6;
const MOST_BUTTONS = 60;

const ARROWS = [["left", "←", "ArrowLeft"], ["up", "↑", "ArrowUp"], ["down", "↓", "ArrowDown"], ["right", "→", "ArrowRight"]];

const isSame = (one: Cell | null | undefined, other: Cell): boolean => one?.[0] === other[0] && one[1] === other[1];

/** The nearest of the four. */
function directionOf(down: number, across: number): string {
  if (Math.abs(across) > Math.abs(down)) return across > 0 ? "right" : "left";
  return down > 0 ? "down" : "up";
}

/** The variable and the place in it, where a state is drawn as its variables. */
function valueAt({ target }: PointerEvent): Cell | undefined {
  const value = target instanceof Element && target.closest(".cell");
  const variable = value && value.closest(".variable");
  if (!value || !variable || !variable.parentElement) return undefined;
  return [[...variable.parentElement.children].indexOf(variable), [...variable.querySelectorAll(".cell")].indexOf(value)];
}

export class MoveControls implements Controls {
  keys: Action[] = [];
  private turn!: Turn;
  /** A cell that was pointed at, and the moves that touch it. */
  private pointed?: { cell: Cell; offers: Offer[] };

  constructor(private readonly game: ControlledGame, private readonly scene: Data["scene"]) {
    const { view } = game;
    const draw = view.draw;
    view.draw = (time) => {
      draw(time);
      if (time === view.steps) this.markCells();
    };
  }

  get instructions(): string {
    if (this.isSteered()) return this.game.view.board ? "Move with the arrows, or swipe, or point at a cell." : "Move with the arrows.";
    if (this.scene.kind === "graph") return "Choose the next node.";
    return this.game.view.board ? "Point at what is to move and where it goes, or choose a move." : "Choose a move, or point at a value to change.";
  }

  offer(turn: Turn): void {
    this.turn = turn;
    this.pointed = undefined;
    this.game.view.root.classList.toggle("steered", this.isSteered() && Boolean(this.game.view.board));
    this.show();
  }

  /** A finger pushes a tile, so a gap goes the other way. */
  swipe(down: number, across: number): void {
    if (this.isSteered()) this.make(this.turn.isGap ? directionOf(-down, -across) : directionOf(down, across));
  }

  tap(event: PointerEvent): void {
    const { scene, game: { view } } = this;
    const cell = view.board?.cellAt(event) ?? valueAt(event);
    if (cell) return this.pointAt(cell);
    const node = event.target instanceof Element && event.target.closest(".node");
    if (node && scene.kind === "graph") this.make(scene.nodes[[...view.root.querySelectorAll(".node")].indexOf(node)]);
  }

  /** Makes the one move that the cell stands for, or else narrows the choice to those that touch it. */
  private pointAt(cell: Cell): void {
    const { offers, focus } = this.turn;
    const touching = (among: Offer[]): Offer[] => among.filter(({ cells }) => cells.some((touched) => isSame(touched, cell)));
    const choices = [offers.filter(({ aim }) => isSame(aim, cell)), touching(this.pointed?.offers ?? []), touching(offers)];
    const meant = isSame(this.pointed?.cell, cell) ? [] : (choices.find((some) => some.length > 0) ?? []);
    const isOnWalker = this.isSteered() && isSame(focus, cell);
    if (meant.length === 1 && !isOnWalker) return this.make(meant[0].label);
    if (meant.length === 0 && !this.pointed && focus && !isOnWalker && this.isSteered()) return this.make(directionOf(cell[0] - focus[0], cell[1] - focus[1]));
    this.pointed = meant.length > 0 ? { cell, offers: meant } : undefined;
    this.show();
    this.game.redraw();
  }

  private markCells(): void {
    const { board } = this.game.view;
    if (!board || !this.pointed) return;
    const { cell, offers } = this.pointed;
    const centre = ([row, column]: Cell): [number, number] => [column + 0.5, row + 0.5];
    board.token(centre(cell), { fill: `${colour("path")}70`, size: 1, round: 0.1 });
    // A cell that all of the moves touch would not choose among them.
    for (const touches of Map.groupBy(offers.flatMap(({ cells }) => cells), String).values()) {
      if (touches.length < offers.length) board.token(centre(touches[0]), { fill: colour("path"), size: 0.24 });
    }
  }

  private isSteered(): boolean {
    return this.turn.offers.some(({ direction }) => direction);
  }

  private make(typed: string): void {
    this.game.act({ do: "move", typed });
  }

  private show(): void {
    const { offers, hint, isWon } = this.turn;
    const steered = (way: string | null): Offer | undefined => offers.find(({ direction, isAllowed }) => direction === way && isAllowed);
    const style = (offer?: Offer): string => (offer && offer.label === hint?.move ? "hinted" : offer && !offer.isIdle ? "" : "idle");

    const arrows = this.isSteered() ? ARROWS : [];
    const pad = arrows.map(([way, arrow]) => Object.assign(button(`arrow ${style(steered(way))}`, arrow, () => this.make(way)), { ariaLabel: way }));
    // An arrow makes the first move in its direction that is allowed.
    let listed = this.pointed?.offers ?? offers.filter((offer) => !offer.direction || (offer.isAllowed && offer !== steered(offer.direction)));
    if (listed.length > MOST_IN_PLACE) listed = listed.filter(({ isIdle }) => !isIdle);
    const shown = listed.filter((offer, place) => place < MOST_BUTTONS || offer.label === hint?.move);
    const buttons = shown.map((offer) => button(style(offer), offer.label, () => this.make(offer.label)));

    this.keys = [...numberKeys(buttons), ...arrows.map(([way, , key]): Action => [null, [key], () => this.make(way)])];
    if (hint) this.keys.push([null, ["Enter"], () => this.make(hint.move)]);
    const rest = shown.length < listed.length ? [this.typingField(listed.length - shown.length)] : [];
    this.game.showButtons(isWon ? [] : [...pad, ...buttons, ...rest]);
  }

  private typingField(unlisted: number): HTMLElement {
    const field = Object.assign(element("input", ""), { placeholder: `Type one of ${unlisted} more`, ariaLabel: "A move" });
    field.addEventListener("keydown", ({ key }) => key === "Enter" && this.make(field.value));
    return field;
  }
}
