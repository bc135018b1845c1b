import { graphView } from "./graph.js";
import { gridView } from "./grid.js";
import { lanesView } from "./lanes.js";
import { floodView, mazeView } from "./maze.js";
import { riverView } from "./river.js";
import { tableView } from "./table.js";
import { treeView } from "./tree.js";

/**
 * @param {Data} data
 * @param {number} number
 * @returns {View}
 */
export function solutionView({ scene, start, solutions }, number) {
  const { steps = [], summary = "", start: own } = solutions[number] ?? {};
  const view = movesView(scene, own ?? start, steps);
  const price = (/** @type {Step | undefined} */ step) => (step?.cost === undefined ? "" : ` · costs ${step.cost}, for a total of ${step.total}`);
  return {
    ...view,
    note: [summary && `Solved in ${summary}.`, view.note].filter(Boolean).join(" "),
    caption: (step) => view.caption(step) + price(steps[step - 1]),
  };
}

/**
 * @param {Data["scene"]} scene
 * @param {Start} start
 * @param {Step[]} steps
 */
function movesView(scene, start, steps) {
  if (scene.kind === "river") return riverView(scene, start.state, steps);
  if (scene.kind === "graph") return graphView(scene, start.state, steps);
  if (scene.kind === "maze") return mazeView(scene, start.state, steps);
  return scene.kind === "grid" ? gridView(scene, start, steps) : tableView(scene, start, steps);
}

/**
 * One search, or several side by side.
 * @param {Data} data
 * @returns {View}
 */
export function searchesView({ scene, start, searches }, areLanes = searches.length > 1) {
  const views = searches.map((search) => (scene.kind === "maze" && search.flood ? floodView(scene, start.state, search, search.flood) : treeView(search, areLanes)));
  return areLanes ? lanesView(searches, views) : { ...views[0], note: `${searches[0].name}. ${searches[0].note}` };
}
