// Plays as a player does, by what is on the screen.

/* global document, DOMPoint */

export const middle = ({ x, y, width, height }) => ({ x: x + width / 2, y: y + height / 2 });
const apart = (one, other) => Math.hypot(one.x - other.x, one.y - other.y);

export const tap = (page, { x, y }) => page.touchscreen.tap(x, y);

export async function swipe(page, from, to) {
  const screen = await page.context().newCDPSession(page);
  const halfway = { x: (from.x + to.x) / 2, y: (from.y + to.y) / 2 };
  for (const [type, point] of [["touchStart", from], ["touchMove", halfway], ["touchMove", to], ["touchEnd"]]) {
    await screen.send("Input.dispatchTouchEvent", { type, touchPoints: point ? [point] : [] });
  }
  await screen.detach();
}

/** The middle of a cell, on a board so many cells wide. */
export async function cellOf(page, row, column, width) {
  const { x, y, width: across } = await page.locator("canvas").boundingBox();
  return { x: x + ((column + 0.5) * across) / width, y: y + ((row + 0.5) * across) / width };
}

export const marksOf = (page, kind) => page.locator(`.mark.${kind}`).evaluateAll((marks) => marks.map((mark) => mark.getBoundingClientRect().toJSON()));

/** The ends of the hint's arrow, if it has one. */
export function hintArrow(page) {
  return page.evaluate(() => {
    const hint = document.querySelector(".marks .hint");
    if (!hint) return null;
    const { x, y, width, height } = hint.getBBox();
    const ends = hint.matches("circle") ? [[x + width / 2, y + height / 2], [x + width / 2, y + height / 2]] : [[0, 0], [width, 0]];
    return ends.map((end) => new DOMPoint(...end).matrixTransform(hint.getScreenCTM())).map((end) => ({ x: end.x, y: end.y }));
  });
}

/** The ring that puts a held piece down where an arrow ends: that under its leading edge. */
export async function landingFor(page, [from, to]) {
  const [held] = await marksOf(page, "held");
  const [across, down] = [Math.sign(Math.round(to.x - from.x)), Math.sign(Math.round(to.y - from.y))];
  const rings = await marksOf(page, "landing");
  const lead = held ? { x: to.x + (across * (held.width - rings[0].width)) / 2, y: to.y + (down * (held.height - rings[0].height)) / 2 } : to;
  return rings.map(middle).sort((one, other) => apart(one, lead) - apart(other, lead))[0];
}

/** By the arrow keys alone. */
export async function focusMarkAt(page, point) {
  for (let presses = 0; presses < 200; presses++) {
    const box = await page.evaluate(() => document.querySelector(".mark:focus")?.getBoundingClientRect().toJSON());
    const [across, down] = box ? [point.x - middle(box).x, point.y - middle(box).y] : [1, 0];
    if (box && Math.hypot(across, down) < 3) return;
    const straight = Math.abs(across) > Math.abs(down) ? (across > 0 ? "Right" : "Left") : down > 0 ? "Down" : "Up";
    await page.keyboard.press(`Arrow${presses < 6 ? straight : "Right"}`);
  }
  throw new Error("the arrows never reach the mark");
}
