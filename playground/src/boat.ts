// A river's controls: a load is put together, and then sent across.

import { countIn } from "../../src/report/page/script/river.js";
import { type Controls, type ControlledGame, type Position, middleOf, numberKeys } from "./controls.ts";
import { button } from "./dom.ts";
import type { Marks } from "./marks.ts";
import type { Turn } from "./protocol.ts";

/** What lies under a point. */
interface Touched {
  name?: string;
  side?: string;
  isBoat: boolean;
}

export class BoatControls implements Controls {
  keys: Action[] = [];
  hintInWords = "";
  private load = new Map<string, number>();
  private destinations: string[] = [];
  /** Where Enter sends the boat. */
  private destination = "";
  private isHinted = false;

  constructor(private readonly game: ControlledGame, private readonly scene: RiverScene) {}

  get instructions(): string {
    return this.isEmpty() ? "Tap or drag whoever is to board the boat." : "Board more, or tap the bank to cross to. Tap a passenger to get off.";
  }

  offer({ destinations, hint, message: [tone], win }: Turn): void {
    // A load that was refused stays aboard, to be changed.
    if (tone !== "bad") this.load = new Map(Object.entries(hint?.step.load ?? {}));
    this.destinations = win ? [] : destinations;
    this.destination = hint?.step.state.boat ?? destinations[0];
    this.isHinted = hint !== undefined;
    this.hintInWords = "cross with those who are now in the boat";
    this.show();
  }

  tap(at: Position): void {
    const { name, side, isBoat } = this.touched(at);
    if (this.destinations.length === 0) return;
    if (side && side !== this.game.state().boat) this.cross(side);
    else if (name) this.seat(name, this.aboard(name) + (isBoat ? -1 : 1));
    else if (isBoat && this.destinations.length === 1) this.cross(this.destination);
    else if (isBoat) this.game.tell(["quiet", "Tap the bank that the boat is to go to."]);
  }

  grips(at: Position): boolean {
    const { name, isBoat } = this.touched(at);
    return name !== undefined || isBoat;
  }

  /** A figure boards or lands, and the boat crosses. */
  drag(from: Position, to: Position): void {
    const [start, end] = [this.touched(from), this.touched(to)];
    const { boat } = this.game.state();
    if (this.destinations.length === 0) return;
    if (start.isBoat && end.side && end.side !== boat) this.cross(end.side);
    else if (start.isBoat && start.name && end.side) this.seat(start.name, this.aboard(start.name) - 1);
    else if (start.name && start.side === boat) this.seat(start.name, this.aboard(start.name) + 1);
    else if (start.name && start.side) this.game.tell(["bad", "The boat is on another side."]);
  }

  marks(): Marks {
    const { root } = this.game.view;
    const bankOf = (side?: string): Element | undefined => root.querySelectorAll(".bank")[this.scene.sides.indexOf(side ?? "")];
    const waiting = this.destinations.length > 0 ? [...(bankOf(this.game.state().boat)?.querySelectorAll<HTMLElement>("[data-name]") ?? [])] : [];
    const marks: Marks["marks"] = waiting.map((figure) => {
      const name = figure.dataset.name ?? "";
      return { kind: "movable", box: restingBox(figure), label: `Board ${name}`, press: () => this.seat(name, this.aboard(name) + 1) };
    });
    for (const side of this.isEmpty() ? [] : this.destinations) {
      const bank = bankOf(side);
      if (bank) marks.push({ kind: "landing", box: bank.getBoundingClientRect(), label: `Cross to ${side}`, press: () => this.cross(side) });
    }
    const ends = [root.querySelector(".hull"), bankOf(this.destination)].flatMap((part) => (part ? [middleOf(part.getBoundingClientRect())] : []));
    return { marks, arrow: this.isHinted && ends.length === 2 ? [ends[0], ends[1]] : undefined };
  }

  private touched({ x, y }: Position): Touched {
    const target = document.elementFromPoint(x, y);
    const bank = target?.closest(".bank");
    const side = bank ? this.scene.sides[[...this.game.view.root.querySelectorAll(".bank")].indexOf(bank)] : undefined;
    return { name: target?.closest<HTMLElement>("[data-name]")?.dataset.name, side, isBoat: Boolean(target?.closest(".boat")) };
  }

  private isEmpty(): boolean {
    return ![...this.load.values()].some((count) => count > 0);
  }

  private aboard(name: string): number {
    return this.load.get(name) ?? 0;
  }

  private available(name: string): number {
    const { sides, boat = "" } = this.game.state();
    return countIn(sides?.[boat], name);
  }

  /** One more than there are means nobody. */
  private seat(name: string, count: number): void {
    this.load.set(name, count % (this.available(name) + 1));
    this.isHinted = false;
    this.show();
    this.game.tell();
    this.game.redraw();
  }

  private cross(side: string): void {
    if (this.isEmpty()) this.game.tell(["bad", "The boat cannot cross empty. Tap someone on its side to board."]);
    else this.game.act({ do: "cross", load: Object.fromEntries(this.load), side });
  }

  private show(): void {
    const here = this.scene.entities.filter(({ name }) => this.available(name) > 0 && this.destinations.length > 0);
    const passengers = here.map(({ name, count }) => {
      const spoken = name.replace(/[_[]/g, " ").replaceAll("]", "");
      const label = count > 1 ? `${spoken} ${this.aboard(name)}/${this.available(name)}` : spoken;
      const control = button("passenger", label, () => this.seat(name, this.aboard(name) + 1));
      return Object.assign(control, { ariaPressed: String(this.aboard(name) > 0) });
    });
    const style = (side: string): string => (this.isHinted && side === this.destination ? "crossing hinted" : "crossing");
    const crossings = this.destinations.map((side) => button(style(side), `Cross to ${side}`, () => this.cross(side)));
    this.keys = [...numberKeys(passengers), [null, ["Enter"], () => this.cross(this.destination)]];
    this.game.view.seat?.(Object.fromEntries(this.load));
    this.game.showButtons([...passengers, ...crossings]);
  }
}

/** Where it will be once it has finished gliding. */
function restingBox(figure: HTMLElement): Box {
  const { x, y, width, height } = figure.getBoundingClientRect();
  const [across = 0, down = 0] = getComputedStyle(figure).translate.split(" ").map((length) => parseFloat(length) || 0);
  return { x: x - across, y: y - down, width, height };
}
