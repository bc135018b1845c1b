import { element, printable } from "./dom.js";
import { graphView } from "./graph.js";
import { gridView } from "./grid.js";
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
 * One search, or several side by side, each of which waits at its end for the others.
 * @param {Data} data
 * @returns {View}
 */
export function searchesView({ scene, start, searches }) {
  const views = searches.map((search) => (scene.kind === "maze" && search.flood ? floodView(scene, start.state, search, search.flood) : treeView(search)));
  if (views.length === 1) return { ...views[0], note: `${searches[0].name}. ${searches[0].note}` };
  const captions = views.map(() => element("p", ""));
  const lanes = views.map((view, lane) => element("section", "", element("div", "", element("h2", "", searches[lane].name), element("small", "", searches[lane].tally)), view.root, captions[lane]));
  return {
    root: element("div", "lanes", ...lanes),
    steps: Math.max(...views.map((view) => view.steps)),
    stepsPerSecond: Math.max(...views.map((view) => view.stepsPerSecond)),
    note: searches.filter(({ note }) => note).map(({ name, note }) => `${name}: ${note}`).join(" "),
    legend: views[0].legend,
    caption: (step) => (step === 0 ? "Start" : `Step ${step}`),
    draw: (time) => views.forEach((view, lane) => {
      const own = Math.min(time, view.steps);
      const ending = searches[lane].ending ?? "The replay goes no further.";
      captions[lane].textContent = printable(own === view.steps ? `Step ${view.steps}. ${ending}` : view.caption(Math.ceil(own)));
      view.draw(own);
    }),
  };
}
