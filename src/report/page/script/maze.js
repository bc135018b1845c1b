import { Board, CellLayer, opaque } from "./board.js";
import { colour } from "./dom.js";
import { floodLegend, legendEntry, mazeLegend } from "./legend.js";
import { variablesOf } from "./pieces.js";
import { searchCaption } from "./tree.js";

/**
 * @param {MazeScene} scene
 * @param {State} start
 * @param {Step[]} steps
 * @returns {View}
 */
export function mazeView(scene, start, steps) {
  const board = new Board(scene, start);
  const stateAt = (/** @type {number} */ step) => (step === 0 ? start : steps[step - 1].state);
  const pointAt = (/** @type {number} */ step) => board.centre(board.cellOf(stateAt(step)));
  const headingOf = (/** @type {number} */ step) => board.centre(steps[step].portal ?? board.cellOf(steps[step].state));
  // A line through thousands of tiny cells is slow to stroke, so those are filled in as pixels.
  const trail = new CellLayer(scene);

  /** @param {number} step */
  function collectedBy(step) {
    const collected = new Set(board.collectedAtStart);
    for (let done = 0; done < step; done++) steps[done].collects?.forEach((cell) => collected.add(cell));
    return collected;
  }

  /** @param {number} time */
  function draw(time) {
    const step = Math.floor(time);
    const [from, to] = [pointAt(step), time > step ? headingOf(step) : pointAt(step)];
    /** @type {[number, number]} */
    const walker = [from[0] + (to[0] - from[0]) * (time - step), from[1] + (to[1] - from[1]) * (time - step)];
    board.begin(walker);
    if (board.cellSize < 6 && steps.length > 2000) {
      const walked = opaque("path");
      board.pen.drawImage(trail.advance(step, (done) => trail.set(board.cellOf(stateAt(done)), walked)), 0, 0);
    } else {
      const path = new Path2D();
      path.moveTo(...pointAt(0));
      for (let done = 0; done < step; done++) {
        path.lineTo(...headingOf(done));
        if (steps[done].portal !== undefined) path.moveTo(...pointAt(done + 1));
      }
      path.lineTo(...walker);
      board.strokeWay(path);
    }
    board.furnish(stateAt(step), collectedBy(step));
    board.token(walker, { fill: colour("paper"), size: 0.56 });
    board.token(walker, { fill: colour("path"), size: 0.44 });
  }

  /** @param {number} step */
  function remarks(step) {
    const { keys = [] } = stateAt(step);
    const { size } = collectedBy(step);
    return [...(keys.length ? [`holding ${keys.join(", ")}`] : []), ...(size ? [`${size} collected`] : []), ...variablesOf(stateAt(step))];
  }

  /** @param {number} step */
  function caption(step) {
    const { at = [0, 0] } = stateAt(step);
    const { move, portal } = steps[step - 1] ?? {};
    const way = portal === undefined ? `${move} to` : `${move} into a portal, and out at`;
    return [`${step === 0 ? "Start at" : way} (${at.join(", ")})`, ...remarks(step)].join(" · ");
  }

  const legend = () => [legendEntry({ fill: colour("path") }, "you"), ...mazeLegend(scene, board.keys)];
  return { root: board.root, spots: board, steps: steps.length, stepsPerSecond: Math.max(4, steps.length / 20), draw, caption, remarks, legend };
}

/**
 * The frontier and the cells taken, spreading. What was met while holding other things than now is faint.
 * @param {MazeScene} scene
 * @param {State} start
 * @param {Search} search
 * @param {Flood} flood
 * @returns {View}
 */
export function floodView(scene, start, search, { cells, discarded, holdings, held, path }) {
  const board = new Board(scene, start);
  const [all, alike] = [new CellLayer(scene), new CellLayer(scene)];
  const hasDiscards = Object.keys(discarded).length > 0;
  const firstTaken = new Map(hasDiscards ? cells.map(([cell], done) => /** @type {const} */ ([cell, done])).reverse() : []);
  const found = new Path2D();
  for (const run of path) run.forEach((cell, at) => found[at === 0 ? "moveTo" : "lineTo"](...board.centre(cell)));

  /** @param {number} time */
  function draw(time) {
    const step = Math.ceil(time);
    const holding = holdings[step - 1] ?? 0;
    const taken = board.centre(cells[step - 1]?.[0] ?? board.start);
    const [waiting, visited, leftOut] = [opaque("frontier"), opaque("visited") - 40, opaque("discarded")];
    const spread = (/** @type {CellLayer} */ layer, /** @type {number} */ done) => {
      cells[done].forEach((cell, at) => layer.set(cell, at === 0 ? visited : waiting));
      for (const cell of discarded[done] ?? []) layer.set(cell, (firstTaken.get(cell) ?? Infinity) <= done ? visited : leftOut);
    };
    board.begin(taken);
    if (held.length > 1) {
      board.pen.globalAlpha = 0.33;
      board.pen.drawImage(all.advance(step, (done) => spread(all, done)), 0, 0);
      board.pen.globalAlpha = 1;
    }
    board.pen.drawImage(alike.advance(step, (done) => holdings[done] === holding && spread(alike, done), holding), 0, 0);
    board.drawFences();
    if (step === cells.length) board.strokeWay(found);
    const { keys = [], collected = [] } = held[holding] ?? {};
    board.furnish({ keys }, new Set(collected));
    if (step > 0) board.token(taken, { fill: colour("path"), size: 0.3 });
  }

  return {
    root: board.root,
    steps: cells.length,
    stepsPerSecond: Math.max(5, cells.length / 20),
    draw,
    caption: (step) => searchCaption(search, step),
    legend: () => [...floodLegend(held.length > 1, hasDiscards), ...mazeLegend(scene, board.keys)],
  };
}
