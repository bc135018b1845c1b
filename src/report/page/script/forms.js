// How each form of panel looks: the size of a spot, what stands on it for good, and where and how a piece lies on it.
// One unit is the side of a tile.

import { shape } from "./dom.js";
import { isNumber } from "./pieces.js";

/**
 * @typedef {object} Setting what the pieces of one panel have in common
 * @property {number} capacity of its largest spot
 * @property {(text: string) => number} rank of a piece by its size, from above 0 to 1
 * @property {number} longest text
 * @property {import("./pieces.js").Palette} palette
 *
 * @typedef {object} Form
 * @property {(setting: Setting) => [number, number]} size
 * @property {(spot: Box, capacity: number, setting: Setting) => SVGElement[]} ground
 * @property {(spot: Box, piece: Piece, setting: Setting) => Box} place
 * @property {(box: Box, text: string, setting: Setting) => SVGElement[]} piece
 * @property {boolean} [isPile] its pieces are lifted out, and its spots are labelled
 * @property {string} [meaning]
 */

const DISC_HEIGHT = 0.5;
const BALL_HEIGHT = 0.86;
const JUG_HEIGHT = 3.6;

/**
 * @param {Box} box
 * @param {string} text
 * @param {number} size of its letters, at the most
 */
export function centredText({ x, y, width, height }, text, size, fill = "var(--ink)") {
  const fitted = Math.min(size, (1.4 * width) / Math.max(1, [...text].length));
  // Browsers round very small font sizes, so the text is set large and scaled down.
  return shape("text", { transform: `translate(${x + width / 2} ${y + height / 2}) scale(${fitted / 100})`, fill }, text);
}

/**
 * @param {Box} box
 * @param {number} margin
 */
export function inset({ x, y, width, height }, margin) {
  return { x: x + margin, y: y + margin, width: width - 2 * margin, height: height - 2 * margin };
}

/**
 * Of this size, standing in the middle of a spot so high above its foot.
 * @param {Box} spot
 * @param {number} width
 * @param {number} height
 * @param {number} lift
 */
function standing(spot, width, height, lift) {
  return { x: spot.x + (spot.width - width) / 2, y: spot.y + spot.height - lift - height, width, height };
}

/**
 * @param {Box} box
 * @param {string} text
 * @param {{ fill: string, ink: string }} look
 * @param {number} rx
 * @param {number} longest text of its kind, so that all have one size
 */
function labelled(box, text, { fill, ink }, rx, longest = 1) {
  return [shape("rect", { ...box, rx, fill, class: "solid" }), centredText(box, text, Math.min(0.5, 0.75 * box.height, (1.4 * box.width) / longest), ink)];
}

/**
 * Open at the top.
 * @param {Box} box
 * @param {number} radius
 */
function vessel({ x, y, width, height }, radius) {
  const side = `${height - radius}a${radius} ${radius} 0 0 0 ${radius} ${radius}h${width - 2 * radius}a${radius} ${radius} 0 0 0 ${radius} ${-radius}V${y}`;
  return shape("path", { d: `M${x} ${y}v${side}`, class: "vessel" });
}

/** @type {Form} */
const TILES = {
  size: ({ longest }) => [Math.max(1, Math.min(4, 0.27 * longest)), 1],
  ground: (spot) => [shape("rect", { ...inset(spot, 0.03), rx: 0.12, class: "socket" })],
  place: (spot) => inset(spot, 0.09),
  piece: (box, text, { palette, longest }) => labelled(box, text, palette.look(isNumber(text) ? "0" : text), 0.12, longest),
};

/** @type {Form} */
const PEGS = {
  size: ({ capacity }) => [Math.max(2.2, 0.3 * capacity), DISC_HEIGHT * capacity + 0.9],
  ground: (spot) => [standing(spot, 0.16, spot.height - 0.3, 0), standing(spot, spot.width - 0.1, 0.2, 0)].map((box) => shape("rect", { ...box, rx: 0.08, class: "wood" })),
  place: (spot, [, text, level], { rank }) => standing(spot, 0.45 + (spot.width - 0.7) * rank(text), DISC_HEIGHT - 0.04, 0.22 + level * DISC_HEIGHT),
  piece: (box, text, { palette }) => labelled(box, text, palette.look(text), 0.2),
  isPile: true,
  meaning: "a disc, as wide as it is large",
};

/** @type {Record<Panel["form"], Form>} */
export const FORMS = {
  tiles: { ...TILES, meaning: "a tile" },
  hidden: TILES,
  choices: { ...TILES, piece: (box, _, { palette }) => labelled(inset(box, 0.06), "", palette.look("0"), 0.5), meaning: "chosen for its row" },
  lights: { ...TILES, size: () => [1, 1], piece: (box) => labelled(box, "", { fill: "#ffce2e", ink: "" }, 0.12), meaning: "on" },
  pegs: PEGS,
  bars: {
    ...PEGS,
    size: () => [4.5, 0.62],
    ground: () => [],
    place: (spot, [, text], { rank }) => standing(spot, 0.7 + (spot.width - 0.9) * rank(text), 0.54, 0.04),
    isPile: false,
    meaning: "as wide as it is large",
  },
  tubes: {
    size: ({ capacity, longest }) => [Math.max(1.3, Math.min(2.2, 0.24 * longest)), BALL_HEIGHT * capacity + 0.6],
    ground: (spot, capacity) => [vessel(standing(spot, spot.width - 0.3, BALL_HEIGHT * capacity + 0.3, 0.05), 0.45)],
    place: (spot, [, , level]) => standing(spot, spot.width - 0.48, BALL_HEIGHT - 0.04, 0.14 + level * BALL_HEIGHT),
    piece: (box, text, { palette, longest }) => labelled(box, text, palette.look(text), 0.41, longest),
    isPile: true,
  },
  jugs: {
    size: () => [2.3, JUG_HEIGHT + 0.3],
    ground(spot, capacity, setting) {
      const jug = standing(spot, 1.7, (JUG_HEIGHT * capacity) / setting.capacity + 0.1, 0.05);
      const notches = Array.from({ length: setting.capacity > 20 ? 0 : capacity }, (_, done) => `M${jug.x} ${jug.y + jug.height - (JUG_HEIGHT * (done + 1)) / setting.capacity}h0.25`);
      return [vessel(jug, 0.08), shape("path", { d: notches.join(""), class: "notches" })];
    },
    place: (spot, [, text], { capacity }) => standing(spot, 1.7, (JUG_HEIGHT * Number(text)) / capacity, 0.05),
    piece: (box) => [shape("rect", { ...box, fill: "#3f9be0", class: "solid" })],
    isPile: true,
    meaning: "the amount in it",
  },
};
