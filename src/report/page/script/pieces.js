// What a grid and a table share: the colour of a piece, and its way from one layer to the next.

/** White can be read on each, in either theme. The first ones differ the most. */
const PALETTE = ["#2563c9", "#b4530a", "#0f766e", "#9333b8", "#c2285b", "#56690f", "#475569", "#0369a1", "#8a5a1f", "#5b4bd1", "#b3261e", "#15803d"];

/** @param {string} text */
export const isFloor = (text) => ["", " ", ".", "·", "⬜"].includes(text);

/** @param {string} text */
export const isNumber = (text) => /^-?\d+$/.test(text);

/** Gives each text a colour, and keeps to it. A colour's name has that colour. */
export class Palette {
  /** @param {string[]} texts those that get the first colours */
  constructor(texts) {
    this.known = new Map();
    for (const text of texts) if (!isFloor(text)) this.look(text);
  }

  /**
   * @param {string} text
   * @returns {{ fill: string, ink: string }}
   */
  look(text) {
    if (!this.known.has(text)) this.known.set(text, namedColour(text) ?? { fill: PALETTE[this.known.size % PALETTE.length], ink: "#fff" });
    return this.known.get(text);
  }
}

/** @param {string} text */
function namedColour(text) {
  const dark = { red: "#d32f2f", green: "#1b8a3f", blue: "#2563c9", purple: "#8e3bbd", violet: "#8e3bbd", brown: "#8a5a2b", black: "#111", grey: "#6b7280", gray: "#6b7280" };
  const light = { yellow: "#f7cf2e", orange: "#f59022", pink: "#f7a1c4", white: "#f1f1f1", cyan: "#4fd6e6", lime: "#9be03a", gold: "#e0a800" };
  const named = (/** @type {Record<string, string>} */ fills, /** @type {string} */ ink) => Object.hasOwn(fills, text.toLowerCase()) && { fill: fills[text.toLowerCase()], ink };
  return named(dark, "#fff") || named(light, "#111") || undefined;
}

/**
 * The pieces at a time between two steps, with the share of the way that they have come.
 * @param {Start} start
 * @param {Step[]} steps
 * @param {number} time
 * @returns {{ motions: Motion[], share: number }}
 */
export function motionsAt(start, steps, time) {
  const step = Math.floor(time);
  const before = layerAt(start, steps, step).pieces;
  if (step === time) return { motions: before.map((piece) => ({ from: piece, to: piece, piece, opacity: 1 })), share: 0 };
  const after = layerAt(start, steps, step + 1).pieces;
  const share = (time - step) ** 2 * (3 - 2 * (time - step));
  const kept = new Set(after.map((piece) => piece[4]));
  const gone = before.filter((_, place) => !kept.has(place)).map((piece) => ({ from: piece, piece, opacity: 1 - share }));
  const going = after.map((piece) => (piece[4] === null ? { to: piece, piece, opacity: share } : { from: before[piece[4]], to: piece, piece, opacity: 1 }));
  const isUnderWay = (/** @type {Motion} */ { from, to }) => Number(from?.[0] !== to?.[0] && Boolean(from && to));
  return { motions: [...gone, ...going].sort((one, other) => isUnderWay(one) - isUnderWay(other)), share };
}

/**
 * @param {Start} start
 * @param {Step[]} steps
 * @param {number} step
 * @returns {Layer}
 */
export function layerAt(start, steps, step) {
  return (steps[step - 1] ?? start).layer ?? { pieces: [], remarks: [] };
}

/**
 * @param {number} from
 * @param {number} to
 * @param {number} share
 */
export const between = (from, to, share) => from + (to - from) * share;

/**
 * "fuel = 3"
 * @param {State} state
 */
export function variablesOf({ vars = {} }) {
  return Object.entries(vars).map(([name, value]) => `${name} = ${JSON.stringify(value).replaceAll('"', "").replaceAll(",", ", ").slice(0, 60)}`);
}
