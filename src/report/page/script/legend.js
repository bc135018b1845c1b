import { GOAL_LOOK, lookOf, START_LOOK } from "./board.js";
import { colour, element } from "./dom.js";

/**
 * @param {Look} look
 * @param {string} meaning
 */
export function legendEntry({ text = "", fill = "transparent", ink = "#fff", round = 0.5, outline }, meaning) {
  const swatch = element("b", "", text);
  Object.assign(swatch.style, { background: fill, color: ink, borderRadius: `${round * 1.6}em`, border: outline ? `2px dashed ${outline}` : "" });
  return element("li", "", swatch, meaning);
}

/** @param {string} text */
export function namedTargetEntry(text) {
  return legendEntry({ text, fill: colour("good"), ink: colour("paper") }, "what must end in that place");
}

/** @type {Record<Feature["role"], string>} */
const MEANINGS = {
  sign: "a mark for the rules",
  terrain: "the cost of entering",
  water: "water, entered only from water",
  arrow: "left only this way",
  prize: "to collect",
  portal: "a portal to its twin",
  key: "a key",
  door: "a door, in its key's colour",
};

/**
 * @param {MazeScene} scene
 * @param {string[]} keys
 */
export function mazeLegend(scene, keys) {
  const entries = [legendEntry(START_LOOK, "start")];
  if (scene.goals.length) entries.push(legendEntry(GOAL_LOOK, "goal"));
  if (scene.walls.includes("#")) entries.push(legendEntry({ fill: colour("wall"), round: 0.05 }, "a wall"));
  if (scene.slippery) entries.push(legendEntry({ fill: colour("ice"), round: 0.1 }, "ice: a move slides until it is stopped"));
  const examples = new Map([...scene.features].reverse().map((feature) => [feature.role, feature]));
  for (const [role, example] of examples) {
    const look = lookOf(example, keys, colour("ink"));
    entries.push(legendEntry(role === "terrain" ? { ...look, fill: colour("rough"), round: 0.1 } : look, MEANINGS[role]));
  }
  return entries;
}

/**
 * @param {boolean} hasHoldings
 * @param {boolean} hasDiscards
 */
export function floodLegend(hasHoldings, hasDiscards) {
  const entries = [legendEntry({ fill: colour("visited"), round: 0.1 }, "taken"), legendEntry({ fill: colour("frontier"), round: 0.1 }, "in the frontier")];
  if (hasDiscards) entries.push(legendEntry({ fill: colour("discarded"), round: 0.1 }, "discarded"));
  if (hasHoldings) entries.push(legendEntry({ fill: `${colour("visited")}55`, round: 0.1 }, "met while holding other things"));
  return entries;
}

/** @param {string[][]} styles each with its class, a sample and its meaning */
const styled = (styles) => styles.map(([style, text, meaning]) => element("li", "", element("b", style, text), meaning));

export function graphLegend() {
  return styled([["current", "", "where you are"], ["solution", "", "the way so far"], ["ringed", "", "a goal"]]);
}

/** @param {boolean} hasDiscards */
export function treeLegend(hasDiscards) {
  return styled([
    ["taken", "", "expanded"],
    ["waiting", "", "in the frontier"],
    ...(hasDiscards ? [["discarded", "", "discarded"]] : []),
    ["current", "", "taken now"],
    ["solution", "", "on the path found"],
    ["struck", "move", "refused, or leads to a state already seen"],
  ]);
}
