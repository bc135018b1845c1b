import { Board } from "./board.js";
import { colour } from "./dom.js";

const WALLS = ["#", "█", "⬛"];
/** What usually stands for the floor gets no token under it. */
const FLOORS = ["", " ", ".", "·", "⬜"];
const PIECE_HUES = [215, 28, 145, 305, 185, 350, 70, 265, 100, 5, 240, 45];

/**
 * Where each piece of `after` comes from. Pieces with one text move as a body if they all go the same
 * way, and otherwise those that left are paired with those that came. The rest only appear.
 * @param {Piece[]} before
 * @param {Piece[]} after
 * @returns {{ text: string, from?: number, to?: number }[]}
 */
function motions(before, after) {
  const byText = (/** @type {Piece[]} */ pieces) => {
    /** @type {Map<string, number[]>} */
    const cells = new Map();
    for (const [cell, text] of pieces) cells.get(text)?.push(cell) ?? cells.set(text, [cell]);
    return cells;
  };
  const [olds, news] = [byText(before), byText(after)];
  return [...new Set([...olds.keys(), ...news.keys()])].flatMap((text) => {
    const [old, now] = [olds.get(text) ?? [], news.get(text) ?? []];
    if (old.length === now.length && now.every((cell, at) => cell - old[at] === now[0] - old[0])) {
      return now.map((to, at) => ({ text, from: old[at], to }));
    }
    const [wasThere, isThere] = [new Set(old), new Set(now)];
    const [left, came] = [old.filter((cell) => !isThere.has(cell)), now.filter((cell) => !wasThere.has(cell))];
    const stayed = now.filter((cell) => wasThere.has(cell)).map((cell) => ({ text, from: cell, to: cell }));
    if (left.length === came.length && !FLOORS.includes(text)) return [...stayed, ...came.map((to, at) => ({ text, from: left[at], to }))];
    return [...stayed, ...left.map((from) => ({ text, from })), ...came.map((to) => ({ text, to }))];
  });
}

/**
 * @param {GridScene} scene
 * @param {Step[]} steps
 * @returns {View}
 */
export function gridView(scene, steps) {
  const { height, width, symbols, cells, fences } = scene;
  const walls = cells.map((symbol) => (WALLS.includes(symbols[symbol]) ? "#" : ".")).join("");
  const board = new Board({ kind: "maze", height, width, walls, fences, features: [], starts: [], goals: [], slippery: false }, {});
  const layerAt = (/** @type {number} */ step) => steps[step - 1]?.layer ?? scene.start;
  /** The texts of the pieces, in the order in which they got their colours. */
  const kinds = [...new Set(scene.start.pieces.map(([, text]) => text))].filter((text) => !FLOORS.includes(text));

  /** @param {Set<number>} covered */
  function drawBackdrop(covered) {
    if (!board.hasRoomForText()) return;
    const ink = colour("faint");
    cells.forEach((symbol, cell) => {
      if (walls[cell] !== "#" && !covered.has(cell)) board.token(board.centre(cell), { text: symbols[symbol], ink, size: 0.9 });
    });
  }

  /**
   * @param {string} text
   * @param {[number, number]} centre
   */
  function drawPiece(text, centre) {
    if (!FLOORS.includes(text) && !kinds.includes(text)) kinds.push(text);
    const hue = /^-?\d+$/.test(text) ? PIECE_HUES[0] : PIECE_HUES[kinds.indexOf(text) % PIECE_HUES.length];
    if (FLOORS.includes(text)) board.token(centre, { text, ink: colour("faint"), size: 0.9 });
    else if (WALLS.includes(text)) board.token(centre, { fill: colour("wall"), size: 1, round: 0 });
    else board.token(centre, { text, fill: `hsl(${hue} 60% 42%)`, size: 0.88, round: 0.2 });
  }

  /**
   * @param {number} step
   * @param {[number, number]} walker
   */
  function drawTrail(step, walker) {
    const path = new Path2D();
    for (let done = 0; done <= step; done++) for (const [cell] of layerAt(done).pieces) path.lineTo(...board.centre(cell));
    path.lineTo(...walker);
    board.stroke(path, `${colour("path")}99`, Math.max(0.14, 2 / board.cellSize));
  }

  /** @param {number} time */
  function draw(time) {
    const step = Math.floor(time);
    const share = time - step;
    const [before, after] = [layerAt(step).pieces, layerAt(Math.ceil(time)).pieces];
    const wasCovered = new Set(before.map(([cell]) => cell));
    board.begin(scene.trail && after.length ? board.centre(after[0][0]) : undefined);
    drawBackdrop(new Set(after.map(([cell]) => cell).filter((cell) => wasCovered.has(cell))));
    for (const { text, from, to } of motions(before, after)) {
      const [start, end] = [board.centre(from ?? to ?? 0), board.centre(to ?? from ?? 0)];
      /** @type {[number, number]} */
      const centre = [start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share];
      if (scene.trail) drawTrail(step, centre);
      board.pen.globalAlpha = from === undefined ? share : to === undefined ? 1 - share : 1;
      drawPiece(text, centre);
      board.pen.globalAlpha = 1;
    }
  }

  const caption = (/** @type {number} */ step) => [step === 0 ? "Start" : steps[step - 1].move, layerAt(step).remarks].filter(Boolean).join(" · ");
  return { root: board.root, board, steps: steps.length, stepsPerSecond: Math.max(2.5, steps.length / 20), draw, caption };
}
