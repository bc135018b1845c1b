// What a tap or a drag means among a turn's moves. It knows spots, and nothing of the screen or of any rule.

import type { Direction, Offer, Offers, Way } from "./protocol.ts";

export type Meaning =
  /** One move is made, or tried so that the engine says why not. Among several, the player chooses. */
  | { moves: Offer[] }
  | { hold: Spot | undefined }
  | { misfit: string };

/** From one spot towards another. It is straight if they share a row or a column. */
export type Bearing = (from: Spot, to: Spot) => { heading: Direction; distance: number } | undefined;

export const isCarry = ({ landing }: Way): boolean => landing.length > 0;

/** Those that are allowed, or else the one that came nearest. */
function meant(fitting: Offer[]): Meaning | undefined {
  const allowed = fitting.filter(({ isAllowed }) => isAllowed);
  return fitting.length > 0 ? { moves: allowed.length > 0 ? allowed : fitting.slice(0, 1) } : undefined;
}

export class Gestures {
  constructor(private readonly offers: Offers, private readonly bearing: Bearing, private readonly hasPiles: boolean) {}

  /** The moves that begin on a spot, in a way that passes a test. */
  from(spot: Spot, test: (way: Way, offer: Offer) => boolean = () => true): Offer[] {
    return this.offers.moves.filter((offer) => offer.ways.some((way) => way.from.includes(spot) && test(way, offer)));
  }

  /** A tap alone makes a move only if it can mean nothing else: it is the one move that begins there, or a step of the player's own piece. */
  tap(spot: Spot, held?: Spot): Meaning {
    const { hand } = this.offers;
    const own = this.from(spot);
    const canMove = own.some(({ isAllowed }) => isAllowed);
    if (held !== undefined) {
      if (spot === held || this.from(held, (way) => way.from.includes(spot) && isCarry(way)).length > 0) return { hold: undefined };
      const putDown = this.putDown(held, spot);
      const isRefused = !putDown || ("moves" in putDown && !putDown.moves[0].isAllowed);
      // To tap another piece is a change of mind, unless pieces go on top of each other.
      if (isRefused && canMove && !(putDown && this.hasPiles)) return this.tap(spot);
      return putDown ?? this.misfit(held);
    }
    if (hand.includes(spot)) return { hold: spot };
    const step = hand.length > 0 && !canMove ? this.putDown(hand[0], spot) : undefined;
    if (step) return step;
    if (own.length === 0 || (hand.length > 0 && !canMove)) return hand.length > 0 ? this.misfit(hand[0]) : this.idle("move");
    const isOnlyPress = own.every(({ ways }) => !ways.some(isCarry)) && (own.length === 1 || !canMove);
    return isOnlyPress ? { moves: own.slice(0, 1) } : { hold: spot };
  }

  /** `heading` is that of the pointer if it went straight, and it may have left the board. A swipe that begins on no piece steers. */
  drag(from: Spot | undefined, to: Spot | undefined, heading?: Direction): Meaning | { steer: Direction } {
    const isPiece = from !== undefined && this.from(from, isCarry).length > 0;
    if (!isPiece) return this.isSteered && heading ? { steer: heading } : this.idle("be dragged");
    const carried = to === undefined ? [] : this.from(from, (way) => way.to[way.from.indexOf(from)] === to || (way.to.length === 0 && way.landing.includes(to)));
    const swiped = this.from(from, (_, offer) => offer.isDirected && heading !== undefined && offer.heading === heading);
    const tapped = to === undefined ? [] : this.from(from, (way) => way.landing.includes(to));
    // Where the piece was let go counts before the way that it went.
    const found = meant(carried.some(({ isAllowed }) => isAllowed) ? carried : [...carried, ...swiped]) ?? meant(tapped);
    if (found) return found;
    return this.offers.hand.includes(from) && this.isSteered && heading ? { steer: heading } : this.misfit(from);
  }

  get isSteered(): boolean {
    return this.offers.moves.some(({ direction }) => direction);
  }

  /** On a landing, or anywhere along a slide. */
  private putDown(held: Spot, spot: Spot): Meaning | undefined {
    const isOnTheWay = (way: Way, { isDirected, isAllowed }: Offer): boolean =>
      isDirected && isAllowed && way.from.some((cell) => {
        const [tapped, end] = [this.bearing(cell, spot), this.bearing(cell, way.landing[0])];
        return tapped !== undefined && tapped.heading === end?.heading && tapped.distance < end.distance;
      });
    const landing = this.from(held, (way) => way.landing.includes(spot));
    return meant(landing) ?? meant(this.from(held, isOnTheWay));
  }

  private idle(verb: string): Meaning {
    const { moves } = this.offers;
    const sentences = new Set(moves.map(({ sentence }) => sentence));
    const advice = moves.some(({ isAllowed, ways }) => isAllowed && ways.length > 0) ? "Try something outlined in orange." : "Choose a move below.";
    return { misfit: `Nothing there can ${verb}. ${(sentences.size === 1 && moves[0].sentence) || advice}` };
  }

  private misfit(held: Spot): Meaning {
    if (this.offers.hand.includes(held)) return { misfit: "You cannot get there in one move. The rings show where you can." };
    return { misfit: `It cannot go there. ${this.from(held, isCarry).find(({ sentence }) => sentence)?.sentence ?? "The rings show where it can."}` };
  }
}
