/* global colour, Board, CellLayer, opaque */
/* exported mazeView, floodView */

/**
 * @param {MazeScene} scene
 * @param {State} start
 * @param {Step[]} steps
 * @returns {View}
 */
function mazeView(scene, start, steps) {
  const board = new Board(scene, start);
  const stateAt = (/** @type {number} */ step) => (step === 0 ? start : steps[step - 1].state);
  const collecting = steps.flatMap(({ collects = [] }, done) => collects.map((cell) => ({ cell, step: done + 1 })));
  const pointAt = (/** @type {number} */ step) => board.centre(board.cellOf(stateAt(step)));
  const headingOf = (/** @type {number} */ step) => board.centre(steps[step].portal ?? board.cellOf(steps[step].state));
  const collectedBy = (/** @type {number} */ step) => new Set([...board.collectedAtStart, ...collecting.filter((taken) => taken.step <= step).map(({ cell }) => cell)]);
  // A line through thousands of tiny cells is slow to stroke, so those are filled in as pixels.
  const trail = new CellLayer(scene);

  /** @param {number} time */
  function draw(time) {
    const step = Math.floor(time);
    const [from, to] = [pointAt(step), time > step ? headingOf(step) : pointAt(step)];
    /** @type {[number, number]} */
    const walker = [from[0] + (to[0] - from[0]) * (time - step), from[1] + (to[1] - from[1]) * (time - step)];
    board.begin();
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
      board.stroke(path, colour("path"), Math.max(0.2, 2 / board.cellSize));
    }
    board.furnish(stateAt(step), collectedBy(step));
    board.token(walker, { fill: colour("paper"), size: 0.56 });
    board.token(walker, { fill: colour("path"), size: 0.44 });
  }

  /** @param {number} step */
  function caption(step) {
    const { at = [0, 0], keys = [] } = stateAt(step);
    const collected = collectedBy(step);
    const parts = [`${step === 0 ? "Start at" : `${steps[step - 1].move} to`} (${at.join(", ")})`];
    if (keys.length) parts.push(`holding ${keys.join(", ")}`);
    if (collected.size) parts.push(`${collected.size} collected`);
    return parts.join(" · ");
  }

  return { root: board.root, steps: steps.length, stepsPerSecond: Math.max(4, steps.length / 20), draw, caption };
}

/**
 * The frontier and the visited cells, spreading.
 * @param {MazeScene} scene
 * @param {State} start
 * @param {number[][]} cells
 * @returns {View}
 */
function floodView(scene, start, cells) {
  const board = new Board(scene, start);
  const flood = new CellLayer(scene);

  /** @param {number} time */
  function draw(time) {
    const step = Math.ceil(time);
    const [waiting, visited] = [opaque("frontier"), opaque("visited") - 40];
    board.begin();
    board.pen.drawImage(flood.advance(step, (done) => cells[done].forEach((cell, at) => flood.set(cell, at === 0 ? visited : waiting))), 0, 0);
    board.furnish(start, new Set(board.collectedAtStart));
    if (step > 0) board.token(board.centre(cells[step - 1][0]), { fill: colour("path"), size: 0.44 });
  }

  const position = (/** @type {number} */ cell) => `(${Math.floor(cell / scene.width)}, ${cell % scene.width})`;
  return {
    root: board.root,
    steps: cells.length,
    stepsPerSecond: Math.max(5, cells.length / 20),
    draw,
    caption: (step) => (step === 0 ? "Visited cells turn blue, and the frontier yellow" : `Take ${position(cells[step - 1][0])}, add ${cells[step - 1].length - 1}`),
  };
}
