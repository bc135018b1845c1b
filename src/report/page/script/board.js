import { colour, element, holdsPoint } from "./dom.js";
import { ZoomPane } from "./zoom.js";

/** The side of a cell, in pixels, from which symbols are drawn in it. */
const SMALLEST_LABELLED_CELL = 12;

/** Clear of the start's blue and the goal's green. */
const KEY_HUES = [35, 305, 185, 350, 70, 275];

/** The most pixels to a cell, unless it is zoomed. */
const LARGEST_CELL = 110;

/** @type {Look} */
export const START_LOOK = { text: "S", fill: "#2563c9" };
/** @type {Look} */
export const GOAL_LOOK = { text: "★", fill: "#187a45", size: 0.86 };

/**
 * @param {Feature} feature
 * @param {string[]} allKeys
 * @param {string} ink
 * @returns {Look}
 */
export function lookOf({ role, text, keys = [] }, allKeys, ink) {
  const hue = `hsl(${KEY_HUES[allKeys.indexOf(keys[0]) % KEY_HUES.length]} 65% 40%)`;
  const looks = {
    sign: { ink, size: 0.8 },
    terrain: { ink, size: 0.6 },
    water: { fill: "#4a90d966", size: 1, round: 0 },
    arrow: { ink, size: 1 },
    prize: { fill: "#e0a800", ink: "#3a2b00", size: 0.62 },
    portal: { fill: "#7a4fd0" },
    key: { fill: hue, text: `🔑${text}` },
    door: { fill: hue, size: 0.94, round: 0.1 },
  };
  return { text, ...looks[role] };
}

/** One pixel for each cell, scaled up when it is drawn. */
export class CellLayer {
  /** @param {MazeScene} scene */
  constructor(scene) {
    this.canvas = Object.assign(document.createElement("canvas"), { width: scene.width, height: scene.height });
    this.image = new ImageData(scene.width, scene.height);
    this.pixels = new DataView(this.image.data.buffer);
    this.theme = "";
    this.applied = 0;
  }

  /**
   * @param {number} cell
   * @param {number} rgba red in the highest byte
   */
  set(cell, rgba) {
    this.pixels.setUint32(4 * cell, rgba);
  }

  /**
   * Brings the layer up to a step, starting again only after a step back, or a change of theme or subject.
   * @param {number} steps
   * @param {(step: number) => void} apply
   */
  advance(steps, apply, subject = 0) {
    const theme = `${colour("wall")} ${subject}`;
    const isStale = steps < this.applied || this.theme !== theme;
    if (isStale) {
      this.image.data.fill(0);
      [this.applied, this.theme] = [0, theme];
    }
    if (isStale || this.applied < steps) {
      while (this.applied < steps) apply(this.applied++);
      this.canvas.getContext("2d")?.putImageData(this.image, 0, 0);
    }
    return this.canvas;
  }
}

/** @param {string} name */
export function opaque(name) {
  return parseInt(`${colour(name).slice(1)}ff`, 16);
}

/** The maze or grid itself, on which a view draws. One unit is one cell. */
export class Board {
  /**
   * @param {MazeScene} scene
   * @param {State} start
   */
  constructor(scene, start) {
    this.scene = scene;
    this.start = this.cellOf(start);
    this.collectedAtStart = start.collected?.map((at) => this.cellOf({ at })) ?? [];
    this.canvas = element("canvas", "");
    this.margin = scene.fences ? 0.1 : 0;
    this.pane = new ZoomPane("maze", element("div", "extent", this.canvas), [scene.width + 2 * this.margin, scene.height + 2 * this.margin]);
    this.root = this.pane.root;
    this.followed = "";
    /** The cells in sight: left, top, right and bottom. */
    this.sight = [0, 0, scene.width, scene.height];
    this.pen = /** @type {CanvasRenderingContext2D} */ (this.canvas.getContext("2d"));
    this.ground = new CellLayer(scene);
    this.costs = new Map(scene.features.filter(({ role }) => role === "terrain").map(({ at, text }) => [at, Number(text)]));
    this.keys = [...new Set(scene.features.flatMap((feature) => feature.keys ?? []))];
    this.fences = this.traceFences();
    this.cellSize = 1;
  }

  /** @param {State} state */
  cellOf({ at = [0, 0] }) {
    return at[0] * this.scene.width + at[1];
  }

  /**
   * @param {number} cell
   * @returns {[number, number]}
   */
  centre(cell) {
    return [(cell % this.scene.width) + 0.5, Math.floor(cell / this.scene.width) + 0.5];
  }

  /**
   * The cell under a point of the window.
   * @param {number} x
   * @param {number} y
   */
  at(x, y) {
    const [canvas, [left, top]] = [this.canvas.getBoundingClientRect(), this.sight];
    const [row, column] = [Math.floor(top + (y - canvas.y) / this.cellSize), Math.floor(left + (x - canvas.x) / this.cellSize)];
    const isOnBoard = holdsPoint(canvas, x, y) && holdsPoint({ x: 0, y: 0, width: this.scene.width, height: this.scene.height }, column, row);
    return isOnBoard ? row * this.scene.width + column : undefined;
  }

  /** @param {number} cell */
  box(cell) {
    const [canvas, [left, top], [x, y], side] = [this.canvas.getBoundingClientRect(), this.sight, this.centre(cell), this.cellSize];
    return this.isInSight([x, y], 0) ? { x: canvas.x + (x - 0.5 - left) * side, y: canvas.y + (y - 0.5 - top) * side, width: side, height: side } : undefined;
  }

  traceFences() {
    const path = new Path2D();
    const corners = [[0.5, -0.5], [0.5, 0.5], [-0.5, 0.5], [-0.5, -0.5], [0.5, -0.5]];
    [...this.scene.fences].forEach((digit, cell) => {
      const [x, y] = this.centre(cell);
      for (const side of [0, 1, 2, 3].filter((side) => (parseInt(digit, 16) >> side) & 1)) {
        path.moveTo(x + corners[side][0], y + corners[side][1]);
        path.lineTo(x + corners[side + 1][0], y + corners[side + 1][1]);
      }
    });
    return path;
  }

  paintGround() {
    const [wall, floor, rough] = ["wall", this.scene.slippery ? "ice" : "floor", "rough"].map(opaque);
    const dearest = [...this.costs.values()].reduce((a, b) => Math.max(a, b), 1);
    const fills = /** @type {Record<string, number>} */ ({ "#": wall, ".": floor, " ": opaque("back") });
    for (let cell = 0; cell < this.scene.walls.length; cell++) this.ground.set(cell, fills[this.scene.walls[cell]]);
    for (const [cell, cost] of this.costs) this.ground.set(cell, rough - 255 + Math.round((220 * cost) / dearest));
  }

  /**
   * Fits the canvas to the part in sight, and draws the ground.
   * @param {[number, number]} [focus] brought into sight whenever it moves
   */
  begin(focus) {
    const { pen, margin, pane } = this;
    const { width, height } = this.scene;
    const roomForCell = Math.min(pane.root.clientWidth / width, pane.root.clientHeight / height);
    pane.controls.hidden = pane.chosen === undefined && roomForCell >= 1.5 * SMALLEST_LABELLED_CELL;
    pane.layOut(0, LARGEST_CELL);
    if (focus && String(focus) !== this.followed && !this.isInSight(focus, -1)) pane.centreOn(...focus);
    this.followed = String(focus);

    const { scrollLeft, scrollTop, clientWidth, clientHeight } = pane.scroller;
    const exact = pane.scale * devicePixelRatio;
    // Whole pixels to a cell keep its edges sharp.
    const scale = exact >= 4 && pane.scale <= pane.fit ? Math.floor(exact) : exact;
    const [across, down] = [clientWidth, clientHeight].map((room, axis) => Math.max(1, Math.round(Math.min(room * devicePixelRatio, pane.size[axis] * scale))));
    if (this.canvas.width !== across || this.canvas.height !== down) {
      Object.assign(this.canvas, { width: across, height: down });
      this.canvas.style.width = `${across / devicePixelRatio}px`;
    }
    this.cellSize = scale / devicePixelRatio;
    const [left, top] = [scrollLeft, scrollTop].map((scrolled) => scrolled / this.cellSize - margin);
    this.sight = [left, top, left + across / scale, top + down / scale];
    pen.resetTransform();
    pen.clearRect(0, 0, across, down);
    pen.setTransform(scale, 0, 0, scale, -left * scale, -top * scale);
    Object.assign(pen, { imageSmoothingEnabled: scale < 4, lineCap: "round", lineJoin: "round", fillStyle: colour("floor") });
    pen.fillRect(0, 0, width, height);
    pen.drawImage(this.ground.advance(1, () => this.paintGround()), 0, 0);
    if (this.cellSize >= 2 * SMALLEST_LABELLED_CELL) this.rule();
    this.drawFences();
  }

  drawFences() {
    this.stroke(this.fences, colour("wall"), Math.max(0.1, 1 / this.cellSize));
  }

  /**
   * @param {[number, number]} point
   * @param {number} beyond how many cells past the edge still count
   */
  isInSight([x, y], beyond) {
    const [left, top, right, bottom] = this.sight;
    return left - beyond <= x && x <= right + beyond && top - beyond <= y && y <= bottom + beyond;
  }

  hasRoomForText() {
    return this.cellSize >= SMALLEST_LABELLED_CELL;
  }

  /** Faint lines around the cells of the floor. */
  rule() {
    const lines = new Path2D();
    const { width, height, walls } = this.scene;
    const [left, top, right, bottom] = this.sight.map(Math.floor);
    for (let y = Math.max(0, top); y <= Math.min(height - 1, bottom); y++) {
      for (let x = Math.max(0, left); x <= Math.min(width - 1, right); x++) if (walls[y * width + x] === ".") lines.rect(x, y, 1, 1);
    }
    this.stroke(lines, `${colour("wall")}55`, 1 / this.cellSize);
  }

  /**
   * @param {Path2D} path
   * @param {string} style
   * @param {number} lineWidth
   */
  stroke(path, style, lineWidth) {
    Object.assign(this.pen, { strokeStyle: style, lineWidth });
    this.pen.stroke(path);
  }

  /**
   * A disc or a square with a symbol on it, large enough to see however small the cells are.
   * @param {[number, number]} centre
   * @param {Look} look
   */
  token([x, y], { text = "", fill = "transparent", ink = "#fff", size = 0.76, round = 0.5, outline }) {
    if (!this.isInSight([x, y], 1)) return;
    const { pen } = this;
    const side = Math.max(size, 7 / this.cellSize);
    pen.fillStyle = fill;
    pen.beginPath();
    pen.roundRect(x - side / 2, y - side / 2, side, side, side * round);
    pen.fill();
    if (outline) {
      Object.assign(pen, { strokeStyle: outline, lineWidth: Math.max(0.045, 1.5 / this.cellSize) });
      pen.setLineDash([0.12, 0.11]);
      pen.stroke();
      pen.setLineDash([]);
    }
    if (!this.hasRoomForText()) return;
    // Browsers round very small font sizes, so the text is set large and scaled down.
    pen.save();
    pen.translate(x, y);
    pen.scale(0.01, 0.01);
    Object.assign(pen, { font: `600 ${size * (size < 0.3 ? 76 : 62)}px system-ui, sans-serif`, textAlign: "center", textBaseline: "middle", fillStyle: ink });
    pen.fillText(text, 0, 3, size * 95);
    pen.restore();
  }

  /**
   * Draws all that stands on the ground. What has been taken or unlocked fades.
   * @param {State} state
   * @param {Set<number>} collected
   */
  furnish(state, collected) {
    const ink = colour("ink");
    for (const feature of this.scene.features) {
      const { at, role, keys = [] } = feature;
      if ((role === "terrain" && !this.hasRoomForText()) || !this.isInSight(this.centre(at), 1)) continue;
      this.pen.globalAlpha = collected.has(at) || keys.some((key) => state.keys?.includes(key)) ? 0.22 : 1;
      this.token(this.centre(at), lookOf(feature, this.keys, ink));
    }
    this.pen.globalAlpha = 1;
    for (const start of this.scene.starts) this.token(this.centre(start), START_LOOK);
    for (const goal of this.scene.goals) this.token(this.centre(goal), GOAL_LOOK);
  }

  /** @param {Path2D} path which lets the costs on the ground show through */
  strokeWay(path) {
    this.stroke(path, this.costs.size ? `${colour("path")}90` : colour("path"), Math.max(0.2, 2 / this.cellSize));
  }
}
