import type { GameAction, Turn } from "./protocol.ts";

/** How moves are made in one kind of puzzle. */
export interface Controls {
  /** The buttons for this turn, and the keys that work them. */
  offer(turn: Turn): void;
  readonly keys: Action[];
  readonly instructions: string;
  tap(event: PointerEvent): void;
  swipe?(down: number, across: number): void;
}

/** What controls need of their game. */
export interface ControlledGame {
  view: View;
  state(): State;
  act(action: GameAction): void;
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
