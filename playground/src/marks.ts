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
const ARROW_KEYS: Record<string, [number, number]> = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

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

  /** The arrows go from mark to mark. Where none lies that way they go on in order, so that every mark can be reached. */
  keys(): Action[] {
    return Object.entries(ARROW_KEYS).map(([key, [across, down]]) => [null, [key], () => {
      const current = this.buttons.findIndex((button) => button === document.activeElement);
      if (current < 0) return this.buttons[0]?.focus({ preventScroll: true });
      const from = middleOf(this.buttons[current].getBoundingClientRect());
      const detour = (button: HTMLElement): number => {
        const { x, y } = middleOf(button.getBoundingClientRect());
        const [ahead, aside] = [(x - from.x) * across + (y - from.y) * down, Math.abs((x - from.x) * down + (y - from.y) * across)];
        return ahead > 1 ? ahead + 3 * aside : Infinity;
      };
      const ahead = this.buttons.filter((button) => detour(button) < Infinity).sort((one, other) => detour(one) - detour(other));
      (ahead[0] ?? this.buttons.at((current + across + down) % this.buttons.length))?.focus({ preventScroll: true });
    }]);
  }

  private button({ kind, box, label, press }: Mark): HTMLElement {
    const made = Object.assign(element("button", `mark ${kind}`), { ariaLabel: label, onclick: press });
    Object.assign(made.style, { left: `${box.x}px`, top: `${box.y}px`, width: `${box.width}px`, height: `${box.height}px` });
    made.addEventListener("focus", () => (this.cursor = middleOf(made.getBoundingClientRect())));
    return made;
  }

  /** A piece that is held is to be put down, so its landings come first. */
  private focusNearest({ x, y }: Position): void {
    const distance = (button: HTMLElement): number => {
      const middle = middleOf(button.getBoundingClientRect());
      return Math.hypot(middle.x - x, middle.y - y);
    };
    const landings = this.buttons.filter((button) => button.matches(".landing"));
    (landings.length ? landings : this.buttons).toSorted((one, other) => distance(one) - distance(other))[0]?.focus({ preventScroll: true });
  }
}

function arrowShape(from: Position, to: Position, className: string): SVGElement {
  const length = Math.hypot(to.x - from.x, to.y - from.y);
  if (length < 1) return shape("circle", { cx: to.x, cy: to.y, r: 16, class: className });
  const head = Math.min(22, length * 0.6);
  const outline = `M0 -4H${length - head}V${-head / 1.6}L${length} 0L${length - head} ${head / 1.6}V4H0Z`;
  return shape("path", { d: outline, class: className, transform: `translate(${from.x} ${from.y}) rotate(${(Math.atan2(to.y - from.y, to.x - from.x) * 180) / Math.PI})` });
}
