// The controls where pieces are moved: by a tap or a drag on the board, an arrow, or a button.

import { type Controls, type ControlledGame, type Position, middleOf, numberKeys } from "./controls.ts";
import { button, element } from "./dom.ts";
import { type Bearing, Gestures, type Meaning, isCarry } from "./gestures.ts";
import type { Mark, Marks } from "./marks.ts";
import type { Direction, Offer, Offers, Turn, Way } from "./protocol.ts";

const MOST_BUTTONS = 60;
/** Up to so many moves that have a gesture get a button as well, where the arrows are taken by other moves. */
const MOST_SPARE_BUTTONS = 9;
/** A drag is straight if it goes so many times as far one way as the other. */
const STRAIGHT = 1.5;

const ARROWS: [Direction, string, string][] = [["left", "←", "ArrowLeft"], ["up", "↑", "ArrowUp"], ["down", "↓", "ArrowDown"], ["right", "→", "ArrowRight"]];
const OPPOSITE: Record<Direction, Direction> = { left: "right", right: "left", up: "down", down: "up" };

const inOrder = (one: Offer, other: Offer): number => one.number - other.number;

/** The nearest of the four. */
function directionOf(down: number, across: number): Direction {
  if (Math.abs(across) > Math.abs(down)) return across > 0 ? "right" : "left";
  return down > 0 ? "down" : "up";
}

function bearingOn(scene: Data["scene"]): Bearing {
  return (from, to) => {
    if (!("width" in scene)) return undefined;
    const [down, across] = [Math.floor(to / scene.width) - Math.floor(from / scene.width), (to % scene.width) - (from % scene.width)];
    return (down === 0) === (across === 0) ? undefined : { heading: directionOf(down, across), distance: Math.abs(down + across) };
  };
}

function around(boxes: Box[]): Box {
  const [x, y] = [Math.min(...boxes.map((box) => box.x)), Math.min(...boxes.map((box) => box.y))];
  return { x, y, width: Math.max(...boxes.map((box) => box.x + box.width)) - x, height: Math.max(...boxes.map((box) => box.y + box.height)) - y };
}

/** The engine knows no spots of a graph, since they are the boxes of its picture. */
function onGraph({ nodes }: GraphScene, offers: Offers, here: string): Offers {
  const from = [nodes.indexOf(here)];
  const road = (offer: Offer): Offer => {
    const to = [nodes.indexOf(offer.typed)];
    return { ...offer, label: offer.typed, ways: from[0] < 0 || to[0] < 0 ? [] : [{ from, to, landing: to }] };
  };
  return { ...offers, hand: from, moves: offers.moves.map(road) };
}

export class MoveControls implements Controls {
  keys: Action[] = [];
  private offers: Offers = { moves: [], hand: [], isGap: false };
  private gestures!: Gestures;
  private hinted?: Offer;
  private isWon = false;
  private held?: Spot;
  /** The moves that one gesture fits. */
  private asked: Offer[] = [];

  constructor(private readonly game: ControlledGame, private readonly scene: Data["scene"]) {}

  get instructions(): string {
    const allowed = this.allowed();
    if (this.asked.length > 0) return "Which do you mean?";
    if (this.held !== undefined && !this.offers.hand.includes(this.held)) return this.instructionsWhileHolding(this.held);
    if (allowed.length === 0) return "No move is left. Undo takes one back.";
    if (this.scene.kind === "graph") return "Tap a place with a dashed ring, or choose one below.";
    if (this.offers.hand.length > 0) return this.gestures.isSteered ? "Tap a ring, swipe, or use the arrows." : "Tap a ring to go there.";
    if (allowed.every(({ ways }) => ways.length === 0)) return "Choose a move below.";
    return allowed.some(({ ways }) => ways.some(isCarry)) ? "Tap something outlined in orange, and then where it goes. Or drag it." : "Tap something outlined in orange.";
  }

  get hintInWords(): string {
    return this.hinted?.label ?? "press Enter";
  }

  offer({ offers, hint, win }: Turn): void {
    const { scene } = this;
    this.offers = scene.kind === "graph" ? onGraph(scene, offers, this.game.state().node ?? "") : offers;
    const hasPiles = scene.kind === "table" && scene.panels.some(({ form }) => ["pegs", "tubes", "jugs"].includes(form));
    this.gestures = new Gestures(this.offers, bearingOn(scene), hasPiles);
    this.hinted = this.offers.moves.find(({ typed }) => typed === hint?.typed);
    this.isWon = win !== null;
    [this.held, this.asked] = [undefined, []];
    this.showButtons(hint?.typed);
  }

  tap({ x, y }: Position): void {
    const spot = this.game.view.spots?.at(x, y);
    this.follow(spot === undefined ? { hold: undefined } : this.gestures.tap(spot, this.held));
  }

  grips({ x, y }: Position): boolean {
    const spot = this.game.view.spots?.at(x, y);
    return this.gestures.isSteered || (spot !== undefined && this.gestures.from(spot, isCarry).length > 0);
  }

  drag(from: Position, to: Position): void {
    const { spots } = this.game.view;
    const [down, across] = [to.y - from.y, to.x - from.x];
    const start = spots?.at(from.x, from.y);
    // A cell is carried by its middle, wherever it was gripped.
    const cell = start !== undefined && this.scene.kind === "grid" ? spots?.box(start) : undefined;
    const origin = cell ? middleOf(cell) : from;
    const end = spots?.at(origin.x + across, origin.y + down);
    // A finger that slips has still only tapped.
    if (start !== undefined && start === end && !this.gestures.isSteered) return this.tap(from);
    const isStraight = Math.max(Math.abs(down), Math.abs(across)) >= STRAIGHT * Math.min(Math.abs(down), Math.abs(across));
    const meaning = this.gestures.drag(start, end, isStraight ? directionOf(down, across) : undefined);
    if ("steer" in meaning) this.steer(meaning.steer);
    else this.follow(meaning);
  }

  marks(): Marks {
    const { hand } = this.offers;
    const held = this.held ?? hand[0];
    const marks = new Map<string, Mark>();
    const add = (kind: Mark["kind"], spots: Spot[], label: string, press: () => void): void => {
      const boxes = spots.flatMap((spot) => this.game.view.spots?.box(spot) ?? []);
      if (boxes.length > 0 && !marks.has(String(spots))) marks.set(String(spots), { kind, box: around(boxes), label, press });
    };
    const ways = this.allowed().flatMap((offer) => offer.ways.map((way) => ({ way, label: offer.label })));
    for (const { way, label } of ways.filter(({ way }) => way.from.includes(held))) {
      for (const spot of way.landing) {
        // What would be pushed is a piece to take hold of.
        const isPiece = this.held === undefined && this.gestures.from(spot, (_, { isAllowed }) => isAllowed).length > 0;
        add(isPiece ? "movable" : "landing", [spot], label, () => this.follow(this.gestures.tap(spot, held)));
      }
    }
    if (this.held !== undefined) {
      const own = this.gestures.from(held).flatMap((offer) => offer.ways).find((way) => way.from.includes(held));
      add("held", own?.from ?? [held], "Put it back", () => this.follow({ hold: undefined }));
    } else if (hand.length === 0) {
      for (const { way, label } of ways) add("movable", way.from, isCarry(way) ? `Take hold, to ${label.toLowerCase()}` : label, () => this.follow(this.gestures.tap(way.from[0])));
    }
    return { marks: [...marks.values()], arrow: this.hinted?.ways[0] && this.arrowFor(this.hinted.ways[0]) };
  }

  private arrowFor({ from, to, landing }: Way): [Position, Position] | undefined {
    const [start, end] = [from, [to, landing, from].find((spots) => spots.length > 0) ?? []].map((spots) => spots.flatMap((spot) => this.game.view.spots?.box(spot) ?? []));
    return start.length > 0 && end.length > 0 ? [middleOf(around(start)), middleOf(around(end))] : undefined;
  }

  private allowed(): Offer[] {
    return this.isWon ? [] : this.offers.moves.filter(({ isAllowed }) => isAllowed);
  }

  private instructionsWhileHolding(held: Spot): string {
    const canGo = this.gestures.from(held, (way, { isAllowed }) => isAllowed && isCarry(way)).length > 0;
    if (this.gestures.from(held, (way) => !isCarry(way)).length > 0) return canGo ? "Now tap where it goes, or choose below." : "Now choose below.";
    return canGo ? "Now tap where it goes." : `That has nowhere to go now. ${this.gestures.from(held).find(({ sentence }) => sentence)?.sentence ?? ""}`;
  }

  private follow(meaning: Meaning): void {
    if (this.isWon) return;
    if ("moves" in meaning && meaning.moves.length === 1) return this.make(meaning.moves[0].typed);
    this.asked = "moves" in meaning ? meaning.moves : [];
    this.held = "hold" in meaning ? meaning.hold : undefined;
    this.showButtons();
    this.game.tell("misfit" in meaning ? ["bad", meaning.misfit] : undefined);
    this.game.redraw();
  }

  /** A finger or an arrow pushes a tile, so a gap goes the other way. */
  private steer(seen: Direction): void {
    const typed = this.offers.isGap ? OPPOSITE[seen] : seen;
    const moves = this.allowed().filter(({ direction }) => direction === typed);
    const pieces = new Set(moves.map(({ ways }) => ways[0]?.from[0]));
    if (this.offers.hand.length === 0 && pieces.size > 1) this.follow({ moves });
    else this.make(typed);
  }

  private make(typed: string): void {
    this.game.act({ do: "move", typed });
  }

  /** Those that the board and the arrows do not offer. */
  private listed(): Offer[] {
    if (this.asked.length > 0) return this.asked;
    if (this.held !== undefined) return this.gestures.from(this.held, (way) => !isCarry(way)).sort(inOrder);
    const allowed = this.allowed();
    const byArrow = (offer: Offer): boolean => offer.direction !== null && offer === allowed.find(({ direction }) => direction === offer.direction);
    const rest = this.offers.moves.filter((offer) => (offer.isAllowed ? !byArrow(offer) : !offer.hasBinders && offer.ways.length === 0 && this.scene.kind !== "maze" && !offer.direction));
    const isSpare = (offer: Offer): boolean => this.gestures.isSteered || this.scene.kind === "graph" || offer.ways.length > 1 || (!offer.hasBinders && this.scene.kind === "table");
    const spare = rest.filter(isSpare);
    const listed = rest.filter((offer) => offer.ways.length === 0 || (spare.length <= MOST_SPARE_BUTTONS && spare.includes(offer)));
    // They keep their places, whichever are allowed.
    return listed.sort(inOrder);
  }

  private showButtons(hint = this.hinted?.typed): void {
    const style = (offer?: Offer): string => (offer && offer === this.hinted ? "hinted" : offer?.isAllowed ? "" : "idle");
    const steered = (seen: Direction): Offer | undefined => this.allowed().find(({ direction }) => direction === (this.offers.isGap ? OPPOSITE[seen] : seen));
    const arrows = this.gestures.isSteered ? ARROWS : [];
    const pad = arrows.map(([way, arrow]) => Object.assign(button(`arrow ${style(steered(way))}`, arrow, () => this.steer(way)), { ariaLabel: way }));
    const listed = this.listed();
    const shown = listed.filter((offer, place) => place < MOST_BUTTONS || offer === this.hinted);
    const buttons = shown.map((offer) => button(style(offer), offer.label, () => this.make(offer.typed)));

    this.keys = [...numberKeys(buttons), ...arrows.map(([way, , key]): Action => [null, [key], () => this.steer(way)])];
    this.keys.push([null, ["Escape"], () => this.follow({ hold: undefined })]);
    if (hint) this.keys.push([null, ["Enter"], () => this.make(hint)]);
    const rest = shown.length < listed.length ? [this.typingField(listed.length - shown.length)] : [];
    this.game.showButtons(this.isWon ? [] : [...pad, ...buttons, ...rest]);
  }

  private typingField(unlisted: number): HTMLElement {
    const field = Object.assign(element("input", ""), { placeholder: `Type one of ${unlisted} more`, ariaLabel: "A move" });
    field.addEventListener("keydown", ({ key }) => key === "Enter" && this.make(field.value));
    return field;
  }
}
