// What lies over the board in a game: what can move, where it can go, and an arrow for a hint or a drag.
// Each mark is a button, so the keys reach whatever a finger does.

import { type Position, middleOf } from "./controls.ts";
import { element, shape } from "./dom.ts";

export interface Mark {
  kind: "movable" | "held" | "landing";
  box: Box;
  label: string;
  press(): void;
}

export interface Marks {
  marks: Mark[];
  /** A hint. One that is a press begins where it ends. */
  arrow?: [Position, Position];
}

const MOST_MARKS = 400;

export class Overlay {
  private readonly arrows = shape("svg", { "aria-hidden": "true" });
  readonly root = element("div", "marks", this.arrows);
  private buttons: HTMLElement[] = [];
  /** Where the keys last were, to go on from there. */
  private cursor?: Position;
  private shown = "";

  /** `refuge` takes the focus while there is no mark to have it. */
  constructor(private readonly refuge: HTMLElement) {}

  show({ marks, arrow }: Marks, drag?: [Position, Position]): void {
    const origin = this.root.getBoundingClientRect();
    const local = ({ x, y }: Position): Position => ({ x: x - origin.x, y: y - origin.y });
    const line = drag ?? arrow;
    this.arrows.replaceChildren(...(line ? [arrowShape(local(line[0]), local(line[1]), drag ? "drag" : "hint")] : []));

    const placed = marks.slice(0, MOST_MARKS).map((mark) => ({ ...mark, box: { ...local(mark.box), width: mark.box.width, height: mark.box.height } }));
    placed.sort((one, other) => Math.round(one.box.y - other.box.y) || one.box.x - other.box.x);
    if (JSON.stringify(placed) === this.shown) return;
    this.shown = JSON.stringify(placed);
    if (this.root.contains(document.activeElement)) this.refuge.focus({ preventScroll: true });
    this.buttons = placed.map((mark) => this.button(mark));
    this.root.replaceChildren(...this.buttons, this.arrows);
    if (this.cursor && document.activeElement === this.refuge) this.focusNearest(this.cursor);
  }

  /** A pointer is in use, so no mark takes the focus. */
  dropCursor(): void {
    this.cursor = undefined;
  }

  /** Left and right go through all the marks as they are read, and up and down to the nearest that way. */
  keys(): Action[] {
    const go = (pick: (current: number) => HTMLElement | undefined) => (): void => {
      const current = this.buttons.findIndex((button) => button === document.activeElement);
      (current < 0 ? this.buttons[0] : pick(current))?.focus({ preventScroll: true });
    };
    const along = (step: number): (() => void) => go((current) => this.buttons.at((current + step) % this.buttons.length));
    const across = (down: number): (() => void) => go((current) => {
      const from = centreOf(this.buttons[current]);
      return nearest(this.buttons.filter((button) => (centreOf(button).y - from.y) * down > 1), from);
    });
    return [[null, ["ArrowLeft"], along(-1)], [null, ["ArrowRight"], along(1)], [null, ["ArrowUp"], across(-1)], [null, ["ArrowDown"], across(1)]];
  }

  private button({ kind, box, label, press }: Mark): HTMLElement {
    const made = Object.assign(element("button", `mark ${kind}`), { ariaLabel: label, onclick: press });
    Object.assign(made.style, { left: `${box.x}px`, top: `${box.y}px`, width: `${box.width}px`, height: `${box.height}px` });
    made.addEventListener("focus", () => (this.cursor = centreOf(made)));
    return made;
  }

  /** A piece that is held is to be put down, so its landings come first. */
  private focusNearest(point: Position): void {
    const landings = this.buttons.filter((button) => button.matches(".landing"));
    nearest(landings.length > 0 ? landings : this.buttons, point)?.focus({ preventScroll: true });
  }
}

const centreOf = (button: HTMLElement): Position => middleOf(button.getBoundingClientRect());

function nearest(buttons: HTMLElement[], { x, y }: Position): HTMLElement | undefined {
  const distance = (button: HTMLElement): number => Math.hypot(centreOf(button).x - x, centreOf(button).y - y);
  return buttons.toSorted((one, other) => distance(one) - distance(other))[0];
}

function arrowShape(from: Position, to: Position, className: string): SVGElement {
  const length = Math.hypot(to.x - from.x, to.y - from.y);
  if (length < 1) return shape("circle", { cx: to.x, cy: to.y, r: 16, class: className });
  const head = Math.min(22, length * 0.6);
  const outline = `M0 -4H${length - head}V${-head / 1.6}L${length} 0L${length - head} ${head / 1.6}V4H0Z`;
  return shape("path", { d: outline, class: className, transform: `translate(${from.x} ${from.y}) rotate(${(Math.atan2(to.y - from.y, to.x - from.x) * 180) / Math.PI})` });
}
