import type { Marks } from "./marks.ts";
import type { GameAction, Said, Turn } from "./protocol.ts";

/** In the window's pixels. */
export interface Position {
  x: number;
  y: number;
}

/** How moves are made in one kind of puzzle. */
export interface Controls {
  /** Shows the buttons for this turn. */
  offer(turn: Turn): void;
  readonly keys: Action[];
  /** What to do next. */
  readonly instructions: string;
  /** Of this turn's hint. */
  readonly hintInWords: string;
  marks(): Marks;
  tap(at: Position): void;
  /** Whether a drag from here moves something, and so must not scroll. */
  grips(at: Position): boolean;
  drag(from: Position, to: Position): void;
}

/** What controls need of their game. */
export interface ControlledGame {
  view: View;
  state(): State;
  act(action: GameAction): void;
  /** With nothing to say, it gives the instructions. */
  tell(said?: Said): void;
  showButtons(buttons: HTMLElement[]): void;
  redraw(): void;
}

/** The keys 1 to 9, for the first of some buttons. */
export function numberKeys(buttons: HTMLElement[]): Action[] {
  return buttons.slice(0, 9).map((control, place) => {
    control.dataset.key = String(place + 1);
    return [null, [String(place + 1)], () => control.click()];
  });
}

export const middleOf = ({ x, y, width, height }: Box): Position => ({ x: x + width / 2, y: y + height / 2 });
