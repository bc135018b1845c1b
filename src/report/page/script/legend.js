import { GOAL_LOOK, lookOf, START_LOOK } from "./board.js";
import { colour, element } from "./dom.js";

/**
 * @param {Look} look
 * @param {string} meaning
 */
function entry({ text = "", fill = "transparent", ink = "#fff", round = 0.5 }, meaning) {
  const swatch = element("b", "", text);
  Object.assign(swatch.style, { background: fill, color: ink, borderRadius: `${round * 1.6}em` });
  return element("li", "", swatch, meaning);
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
  const entries = [entry(START_LOOK, "start")];
  if (scene.goals.length) entries.push(entry(GOAL_LOOK, "goal"));
  if (scene.slippery) entries.push(entry({ fill: colour("ice"), round: 0.1 }, "ice: a move slides until it is stopped"));
  const examples = new Map([...scene.features].reverse().map((feature) => [feature.role, feature]));
  for (const [role, example] of examples) {
    const look = lookOf(example, keys, colour("ink"));
    entries.push(entry(role === "terrain" ? { ...look, fill: colour("rough"), round: 0.1 } : look, MEANINGS[role]));
  }
  return entries;
}

/** @param {boolean} hasHoldings */
export function floodLegend(hasHoldings) {
  const entries = [entry({ fill: colour("visited"), round: 0.1 }, "taken"), entry({ fill: colour("frontier"), round: 0.1 }, "in the frontier")];
  if (hasHoldings) entries.push(entry({ fill: `${colour("visited")}55`, round: 0.1 }, "met while holding other things"));
  return entries;
}

export function treeLegend() {
  const styles = [
    ["taken", "", "expanded"],
    ["waiting", "", "in the frontier"],
    ["current", "", "taken now"],
    ["solution", "", "on the path found"],
    ["struck", "move", "refused, or leads to a state already seen"],
  ];
  return styles.map(([style, text, meaning]) => element("li", "", element("b", style, text), meaning));
}
