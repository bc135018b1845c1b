// A river's controls: a load is put together, and then sent across.

import { countIn } from "../../src/report/page/script/river.js";
import { type Controls, type ControlledGame, numberKeys } from "./controls.ts";
import { button } from "./dom.ts";
import type { Turn } from "./protocol.ts";

export class BoatControls implements Controls {
  readonly instructions = "Choose who boards, and then where the boat goes.";
  keys: Action[] = [];
  private load = new Map<string, number>();
  private destinations: string[] = [];
  /** Where Enter sends the boat. */
  private destination = "";

  constructor(private readonly game: ControlledGame, private readonly scene: RiverScene) {}

  offer({ destinations, hint, message: [tone], isWon }: Turn): void {
    // A load that was refused stays aboard, to be changed.
    if (tone !== "bad") this.load = new Map(Object.entries(hint?.load ?? {}));
    this.destinations = isWon ? [] : destinations;
    this.destination = hint?.state.boat ?? destinations[0];
    this.show();
  }

  tap({ target }: PointerEvent): void {
    if (!(target instanceof Element) || this.destinations.length === 0) return;
    const name = target.closest<HTMLElement>(".figure")?.dataset.name;
    const side = target.closest(".bank")?.querySelector("h2")?.textContent;
    if (side && side !== this.game.state().boat) this.cross(side);
    else if (name) this.seat(name, this.aboard(name) + (side ? 1 : -1));
    else if (target.closest(".boat")) this.cross(this.destination);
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
    this.show();
    this.game.redraw();
  }

  private cross(side: string): void {
    this.game.act({ do: "cross", load: Object.fromEntries(this.load), side });
  }

  private show(): void {
    const here = this.scene.entities.filter(({ name }) => this.available(name) > 0 && this.destinations.length > 0);
    const passengers = here.map(({ name, count }) => {
      const label = count > 1 ? `${name} ${this.aboard(name)}/${this.available(name)}` : name;
      const control = button("passenger", label, () => this.seat(name, this.aboard(name) + 1));
      return Object.assign(control, { ariaPressed: String(this.aboard(name) > 0) });
    });
    const crossings = this.destinations.map((side) => button(side === this.destination ? "crossing hinted" : "crossing", `Cross to ${side}`, () => this.cross(side)));
    this.keys = [...numberKeys(passengers), [null, ["Enter"], () => this.cross(this.destination)]];
    this.game.view.seat?.(Object.fromEntries(this.load));
    this.game.showButtons([...passengers, ...crossings]);
  }
}
