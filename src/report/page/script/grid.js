import { Board } from "./board.js";
import { colour } from "./dom.js";
import { legendEntry, namedTargetEntry } from "./legend.js";
import { between, isFloor, isNumber, layerAt, motionsAt, Palette } from "./pieces.js";

/** Of a piece, in cells. What lies under it shows around it. */
const PIECE_SIZE = 0.76;
const MOST_CELLS_TO_NAME_TARGETS = 100;

/**
 * @param {GridScene} scene
 * @param {Start} start
 * @param {Step[]} steps
 * @returns {View}
 */
export function gridView(scene, start, steps) {
  const { height, width, symbols, cells, fences, targets } = scene;
  const walls = cells.map((symbol) => ({ wall: "#", void: " ", floor: ".", sign: "." })[symbols[symbol][1]]).join("");
  const board = new Board({ kind: "maze", height, width, walls, fences, features: [], starts: [], goals: [], slippery: false }, {});
  const layer = (/** @type {number} */ step) => layerAt(start, steps, step);
  const kindOf = (/** @type {string} */ text) => (isNumber(text) ? "0" : text);
  const you = scene.legend.filter(([, meaning]) => meaning === "you").map(([text]) => text);
  const palette = new Palette([...you, ...targets.map(([, text]) => text), ...layer(0).pieces.map(([, text]) => text)].map(kindOf));
  const wallTexts = symbols.filter(([, ground]) => ground === "wall").map(([text]) => text);
  const targetCells = new Set(targets.map(([cell]) => cell));
  const namesTargets = targets.some(([, text]) => text !== targets[0][1]) && height * width <= MOST_CELLS_TO_NAME_TARGETS;

  /**
   * @param {string} text
   * @returns {Look}
   */
  function lookOfPiece(text) {
    if (isFloor(text)) return { text: text.replace(".", "·"), ink: colour("faint"), size: 0.9 };
    if (wallTexts.includes(text)) return { fill: colour("wall"), size: 1, round: 0 };
    return { text, ...palette.look(kindOf(text)), size: PIECE_SIZE, round: you.includes(text) ? 0.5 : 0.2 };
  }

  /** @param {Set<number>} covered */
  function drawSigns(covered) {
    if (!board.hasRoomForText()) return;
    const ink = colour("faint");
    cells.forEach((symbol, cell) => {
      const [text, ground] = symbols[symbol];
      if (ground === "sign" && !covered.has(cell)) board.token(board.centre(cell), { text, ink, size: 0.9 });
    });
  }

  /** @param {Piece[]} pieces */
  function drawTargets(pieces) {
    const texts = new Map(pieces.map(([cell, text]) => [cell, text]));
    for (const [cell, text] of targets) {
      const isMet = texts.get(cell) === text;
      if (namesTargets && !isMet) continue;
      board.token(board.centre(cell), { fill: `${colour("good")}${isMet ? "99" : "26"}`, outline: isMet ? "" : colour("good"), size: 0.93, round: 0.16 });
    }
  }

  /** Over the pieces, which would hide them. */
  function nameTargets() {
    for (const [cell, text] of targets) {
      const [x, y] = board.centre(cell);
      board.token([x + 0.33, y - 0.33], { text, fill: colour("good"), ink: colour("paper"), size: 0.29 });
    }
  }

  /**
   * The cells of one body, joined where they are side by side. It bears its text once.
   * @param {[number, number][]} centres
   * @param {Look} look
   */
  function drawBody(centres, look) {
    for (const centre of centres) board.token(centre, { ...look, text: "" });
    board.pen.fillStyle = look.fill ?? "transparent";
    for (const [x, y] of centres) {
      const isNext = (/** @type {number} */ across, /** @type {number} */ down) => centres.some((other) => Math.hypot(other[0] - x - across, other[1] - y - down) < 0.01);
      if (isNext(1, 0)) board.pen.fillRect(x, y - PIECE_SIZE / 2, 1, PIECE_SIZE);
      if (isNext(0, 1)) board.pen.fillRect(x - PIECE_SIZE / 2, y, PIECE_SIZE, 1);
      if (isNext(1, 0) && isNext(0, 1) && isNext(1, 1)) board.pen.fillRect(x, y, 1, 1);
    }
    const [x, y] = [0, 1].map((axis) => centres.reduce((sum, centre) => sum + centre[axis], 0) / centres.length);
    const isOnBody = centres.some((centre) => Math.max(Math.abs(centre[0] - x), Math.abs(centre[1] - y)) < 0.51);
    for (const centre of isOnBody ? [[x, y]] : centres) board.token([centre[0], centre[1]], { ...look, fill: "transparent" });
  }

  /**
   * @param {number} step
   * @param {[number, number]} walker
   */
  function drawTrail(step, walker) {
    const path = new Path2D();
    for (let done = 0; done <= step; done++) for (const [cell] of layer(done).pieces) path.lineTo(...board.centre(cell));
    path.lineTo(...walker);
    board.stroke(path, `${colour("path")}66`, Math.max(0.14, 2 / board.cellSize));
  }

  /** @param {number} time */
  function draw(time) {
    const { motions, share } = motionsAt(start, steps, time);
    /** @returns {[number, number]} */
    const centreOf = (/** @type {Motion} */ { from, to, piece }) => {
      const [one, other] = [from, to].map((end) => board.centre((end ?? piece)[0]));
      return [between(one[0], other[0], share), between(one[1], other[1], share)];
    };
    const own = motions.find(({ piece }) => scene.trail || you.includes(piece[1]));
    const [before, after] = [layer(Math.floor(time)).pieces, layer(Math.ceil(time)).pieces];
    const wasCovered = new Set(before.map(([cell]) => cell));
    board.begin(own && centreOf(own));
    drawTargets(layer(Math.round(time)).pieces);
    drawSigns(new Set(after.map(([cell]) => cell).filter((cell) => wasCovered.has(cell))));
    if (scene.trail && own) drawTrail(Math.floor(time), centreOf(own));
    const shown = motions.filter(({ piece: [cell, text] }) => !(isFloor(text) && targetCells.has(cell)));
    for (const body of Map.groupBy(shown, ({ piece, opacity }, place) => (piece[3] === null ? place : `${piece[3]} ${opacity} ${piece[1]}`)).values()) {
      board.pen.globalAlpha = body[0].opacity;
      const look = lookOfPiece(body[0].piece[1]);
      if (body.length === 1) board.token(centreOf(body[0]), look);
      else drawBody(body.map(centreOf), look);
      board.pen.globalAlpha = 1;
    }
    if (namesTargets) nameTargets();
  }

  function legend() {
    const entries = scene.legend.map(([text, meaning]) => legendEntry(lookOfPiece(text), meaning));
    const kinds = [...new Set(targets.map(([, text]) => (you.includes(text) ? "you" : text)))].slice(0, 3).join(", ");
    if (namesTargets) entries.push(namedTargetEntry(targets[0][1]));
    else if (kinds) entries.push(legendEntry({ fill: `${colour("good")}26`, outline: colour("good"), round: 0.16 }, `a target for ${kinds}`));
    if (wallTexts.length) entries.push(legendEntry({ fill: colour("wall"), round: 0.05 }, "a wall"));
    return entries;
  }

  const remarks = (/** @type {number} */ step) => layer(step).remarks;
  const caption = (/** @type {number} */ step) => [step === 0 ? "Start" : steps[step - 1].move, ...remarks(step)].join(" · ");
  return { root: board.root, spots: board, steps: steps.length, stepsPerSecond: Math.max(2.5, steps.length / 20), draw, caption, remarks, legend };
}
