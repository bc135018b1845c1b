// Tells taps from drags, for a mouse, a pen or a finger.

import type { Position } from "./controls.ts";

const DRAG_PIXELS = 16;

interface Listener {
  tap(at: Position): void;
  /** Otherwise a drag from there scrolls. */
  grips(at: Position): boolean;
  /** While it lasts, and with nothing once it has ended. */
  dragging(line?: [Position, Position]): void;
  drag(from: Position, to: Position): void;
}

export function listenForPointing(surface: HTMLElement, listener: Listener, signal: AbortSignal): void {
  const positionOf = ({ clientX, clientY }: PointerEvent): Position => ({ x: clientX, y: clientY });
  const isFar = (from: Position, to: Position): boolean => Math.hypot(to.x - from.x, to.y - from.y) >= DRAG_PIXELS;
  let press: { from: Position; isGripped: boolean; pointer: number } | undefined;
  const keepStill = (event: Event): void => {
    if (press?.isGripped && event.cancelable) event.preventDefault();
  };

  surface.addEventListener("pointerdown", (event) => {
    const isOnControl = event.target instanceof Element && event.target.closest("button");
    const from = positionOf(event);
    // A second finger is a pinch.
    press = event.isPrimary && event.button === 0 && !isOnControl ? { from, isGripped: listener.grips(from), pointer: event.pointerId } : undefined;
    // A touch stays with the element that it began on, even if a redrawing takes that off the page.
    if (press?.isGripped) event.target?.addEventListener("touchmove", keepStill, { signal, passive: false });
  }, { signal });
  surface.addEventListener("pointermove", (event) => press?.isGripped && event.stopPropagation(), { signal, capture: true });
  surface.addEventListener("touchmove", keepStill, { signal, passive: false });
  addEventListener("pointermove", (event) => {
    if (press?.isGripped && press.pointer === event.pointerId && isFar(press.from, positionOf(event))) listener.dragging([press.from, positionOf(event)]);
  }, { signal, capture: true });

  const end = (event: PointerEvent): void => {
    if (press?.pointer !== event.pointerId) return;
    const [{ from, isGripped }, to] = [press, positionOf(event)];
    press = undefined;
    listener.dragging();
    if (event.type === "pointercancel") return;
    if (!isFar(from, to)) listener.tap(from);
    else if (isGripped) listener.drag(from, to);
  };
  addEventListener("pointerup", end, { signal });
  addEventListener("pointercancel", end, { signal });
}
