// A puzzle with no grid: a panel for each variable.

import { colour, element, holdsPoint, shape } from "./dom.js";
import { centredText, FORMS, inset } from "./forms.js";
import { legendEntry, namedTargetEntry } from "./legend.js";
import { between, isNumber, layerAt, motionsAt, Palette } from "./pieces.js";

const PANEL_GAP = 0.5;
const HEADING_HEIGHT = 0.6;
const LABEL_HEIGHT = 0.6;
/** In pixels to a unit. */
const LARGEST_UNIT = 150;

/** One variable's spots, wherever they have been put. */
class PanelLayout {
  /**
   * @param {Panel} panel
   * @param {string[]} texts that its pieces have
   * @param {Palette} palette
   * @param {boolean} hasHeading
   */
  constructor(panel, texts, palette, hasHeading) {
    this.panel = panel;
    this.form = FORMS[panel.form];
    const sizes = [...new Set(texts.filter(isNumber).map(Number))];
    const rank = (/** @type {string} */ text) => Math.max(0.5, sizes.filter((size) => size <= Number(text)).length) / Math.max(1, sizes.length);
    const longest = texts.reduce((most, text) => Math.max(most, text.length), 1);
    /** @type {import("./forms.js").Setting} */
    this.setting = { capacity: Math.max(1, ...panel.capacities), rank, longest, palette };
    this.heading = hasHeading ? HEADING_HEIGHT : 0;
    this.foot = this.form.isPile ? LABEL_HEIGHT : 0;
    this.x = 0;
    this.y = 0;
    this.columns = panel.columns;
  }

  get size() {
    const [width, height] = this.form.size(this.setting);
    const rows = Math.ceil(this.panel.labels.length / this.columns);
    return [Math.max(this.columns * width, this.heading && 0.2 * this.panel.name.length), this.heading + rows * (height + this.foot)];
  }

  /** @param {Spot} spot */
  box(spot) {
    const [width, height] = this.form.size(this.setting);
    const [row, column] = [Math.floor((spot - this.panel.first) / this.columns), (spot - this.panel.first) % this.columns];
    return { x: this.x + (this.size[0] - this.columns * width) / 2 + column * width, y: this.y + this.heading + row * (height + this.foot), width, height };
  }

  /** @param {Piece} piece */
  place(piece) {
    return this.form.place(this.box(piece[0]), piece, this.setting);
  }

  /** @param {Map<Spot, string>} texts of the pieces now */
  ground(texts) {
    const { name, first, labels, capacities, form } = this.panel;
    const parts = labels.flatMap((label, place) => {
      const box = this.box(first + place);
      const words = form === "jugs" ? `${texts.get(first + place) ?? 0} of ${capacities[place]}` : label;
      const foot = { ...box, y: box.y + box.height, height: this.foot };
      return [...this.form.ground(box, capacities[place], this.setting), ...(this.foot ? [centredText(foot, words, 0.42)] : [])];
    });
    if (this.heading) parts.push(centredText({ x: this.x, y: this.y, width: this.size[0], height: this.heading }, name, 0.36, "var(--faint)"));
    return parts;
  }
}

/**
 * Puts the panels in the rows that let them be largest in a room of this size. Returns their extent.
 * @param {PanelLayout[]} layouts
 * @param {number} roomWidth
 * @param {number} roomHeight
 */
function arrange(layouts, roomWidth, roomHeight) {
  /** @param {number} limit */
  function flow(limit) {
    let [x, y, width, height] = [0, 0, 0, 0];
    for (const layout of layouts) {
      // A row of piles may be folded, but a board keeps its shape.
      const fitting = Math.floor(limit / layout.form.size(layout.setting)[0]);
      const { columns, form } = layout.panel;
      layout.columns = form === "tubes" && columns > 5 ? Math.max(3, Math.min(columns, fitting)) : columns;
      const [across, down] = layout.size;
      if (x > 0 && x + across > limit) [x, y] = [0, height + PANEL_GAP];
      [layout.x, layout.y] = [x, y];
      [width, height] = [Math.max(width, x + across), Math.max(height, y + down)];
      x += across + PANEL_GAP;
    }
    return { limit, width: width || 1, height: height || 1, unit: Math.min(LARGEST_UNIT, roomWidth / (width + 0.2), roomHeight / (height + 0.2)) };
  }
  const tried = [400, 60, 40, 28, 20, 14, 10, 8, 6, 4].map(flow);
  return flow(tried.reduce((best, next) => (next.unit > 1.1 * best.unit ? next : best)).limit);
}

/**
 * @param {TableScene} scene
 * @param {Start} start
 * @param {Step[]} steps
 * @returns {View}
 */
export function tableView({ panels, targets }, start, steps) {
  const first = layerAt(start, steps, 0).pieces;
  const texts = (/** @type {Panel} */ panel) => {
    const alike = panels.filter(({ form }) => form === panel.form && (form === "pegs" || panel.form === "tubes")).concat(panel);
    return [...first, ...targets].filter(([spot]) => alike.some((own) => spot >= own.first && spot < own.first + own.labels.length)).map(([, text]) => text);
  };
  const palette = new Palette(panels.filter(({ form }) => form !== "jugs" && form !== "lights").flatMap((panel) => texts(panel).map((text) => (panel.form === "tiles" && isNumber(text) ? "0" : text))));
  const layouts = panels.map((panel) => new PanelLayout(panel, texts(panel), palette, panels.length > 1 || panel.labels.length < 2));
  // Jugs that are variables of their own are drawn to one scale.
  const jugs = layouts.filter(({ panel }) => panel.form === "jugs");
  const capacities = jugs.map(({ setting }) => setting.capacity);
  if (Math.max(...capacities) <= 4 * Math.min(...capacities)) for (const { setting } of jugs) setting.capacity = Math.max(...capacities);
  const layoutOf = layouts.flatMap((layout) => layout.panel.labels.map(() => layout));
  /** An outline would not tell which piece is wanted. */
  const isNamed = (/** @type {Piece} */ [spot]) => ["tiles", "tubes"].includes(layoutOf[spot].panel.form);
  const picture = shape("svg", { role: "img", "aria-label": "The state" });
  const root = element("div", "table", picture);
  let [fitted, shown] = ["", ""];

  /**
   * A piece that leaves a pile is lifted clear of it first.
   * @param {Motion} motion
   * @param {number} share
   */
  function boxOf({ from, to, piece }, share) {
    const [one, other] = [from ?? piece, to ?? piece].map((end) => layoutOf[end[0]].place(end));
    const box = { ...one, x: between(one.x, other.x, share), y: between(one.y, other.y, share), width: between(one.width, other.width, share) };
    if (!from || !to || from[0] === to[0] || !layoutOf[from[0]].form.isPile) return box;
    const top = Math.min(...[from, to].map(([spot]) => layoutOf[spot].box(spot).y));
    const part = (/** @type {number} */ begins, /** @type {number} */ ends) => Math.max(0, Math.min(1, (share - begins) / (ends - begins)));
    return { ...box, x: between(one.x, other.x, part(0.25, 0.75)), y: share < 0.5 ? between(one.y, top, part(0, 0.3)) : between(top, other.y, part(0.7, 1)) };
  }

  /**
   * An amount rises and falls where it is.
   * @param {number} time
   * @param {number} share
   * @returns {Motion[]}
   */
  function levels(time, share) {
    const amount = (/** @type {number} */ step, /** @type {Spot} */ spot) => Number(layerAt(start, steps, step).pieces.find((piece) => piece[0] === spot)?.[1] ?? 0);
    return layoutOf.flatMap(({ panel }, spot) => {
      if (panel.form !== "jugs") return [];
      return [{ piece: [spot, String(between(amount(Math.floor(time), spot), amount(Math.ceil(time), spot), share)), 0, null, null], opacity: 1 }];
    });
  }

  /** @param {Piece} target */
  function outline(target) {
    const layout = layoutOf[target[0]];
    const box = layout.place(target);
    if (!isNamed(target)) return [shape("rect", { ...inset(box, -0.04), rx: 0.16, class: "target" })];
    const width = Math.max(0.3, 0.13 * target[1].length);
    const badge = { x: box.x + box.width - width + 0.05, y: box.y - 0.1, width, height: 0.28 };
    return [shape("rect", { ...badge, rx: 0.14, fill: "var(--good)" }), centredText(badge, target[1], 0.21, "var(--paper)")];
  }

  /** @param {number} time */
  function draw(time) {
    const room = `${root.clientWidth} ${root.clientHeight}`;
    if (fitted !== room) {
      const { width, height, unit } = arrange(layouts, root.clientWidth, root.clientHeight);
      picture.setAttribute("viewBox", `-0.1 -0.1 ${width + 0.2} ${height + 0.2}`);
      Object.assign(picture.style, { width: `${(width + 0.2) * unit}px`, height: `${(height + 0.2) * unit}px` });
    }
    const now = layerAt(start, steps, Math.round(time)).pieces;
    const frame = `${room} ${time} ${now}`;
    if (frame === shown) return;
    [fitted, shown] = [room, frame];
    const { motions, share } = motionsAt(start, steps, time);
    const pieces = [...levels(time, share), ...motions.filter(({ piece }) => layoutOf[piece[0]].panel.form !== "jugs")].map((motion) => {
      const [spot, text] = motion.piece;
      const { form, setting } = layoutOf[spot];
      return shape("g", { class: "piece", opacity: motion.opacity, "data-spot": spot }, ...form.piece(boxOf(motion, share), text, setting));
    });
    const textsNow = new Map(now.map(([spot, text]) => [spot, text]));
    picture.replaceChildren(...layouts.flatMap((layout) => layout.ground(textsNow)), ...pieces, ...targets.flatMap(outline));
  }

  function legend() {
    const entries = [...Map.groupBy(layouts, ({ panel }) => panel.form).values()].flatMap(([{ panel, form, setting }]) => {
      const kinds = [...new Set(texts(panel))];
      if (panel.form === "hidden" || (panel.form === "tiles" && panel.labels.length === 1)) return [];
      if (panel.form === "tubes" || (panel.form === "tiles" && !kinds.some(isNumber))) return kinds.slice(0, 12).map((text) => legendEntry(palette.look(text), text));
      const fill = form.piece({ x: 0, y: 0, width: 1, height: 1 }, kinds[0] ?? "1", setting)[0].getAttribute("fill") ?? "";
      return [legendEntry({ fill, round: panel.form === "choices" ? 0.5 : 0.15 }, panel.form === "lights" ? panel.name : (form.meaning ?? ""))];
    });
    const named = targets.find(isNamed);
    if (named) entries.push(namedTargetEntry(named[1]));
    if (!targets.every(isNamed)) entries.push(legendEntry({ outline: colour("good"), round: 0.16 }, "where it must end"));
    return entries;
  }

  /** @type {Spots} */
  const spots = {
    box(spot) {
      const { a, e, f } = picture.getScreenCTM() ?? new DOMMatrix();
      const { x, y, width, height } = layoutOf[spot].box(spot);
      return { x: e + a * x, y: f + a * y, width: a * width, height: a * (height + layoutOf[spot].foot) };
    },
    at: (x, y) => [...layoutOf.keys()].find((spot) => holdsPoint(spots.box(spot), x, y)),
  };
  return { root, spots, steps: steps.length, stepsPerSecond: 1, draw, legend, caption: (step) => (step === 0 ? "Start" : steps[step - 1].move) };
}
