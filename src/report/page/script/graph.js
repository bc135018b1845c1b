import { holdsPoint } from "./dom.js";
import { graphLegend } from "./legend.js";
import { pictureIn } from "./zoom.js";

/**
 * The graph's picture, with the path lighting up.
 * @param {GraphScene} scene
 * @param {State} start
 * @param {Step[]} steps
 * @returns {View}
 */
export function graphView(scene, start, steps) {
  const pane = pictureIn("graph", scene.picture);
  const { root } = pane;
  const boxes = [...root.querySelectorAll(".node")];
  const lines = [...root.querySelectorAll(".edge")];
  const nameAt = (/** @type {number} */ step) => (step === 0 ? start : steps[step - 1].state).node ?? "";
  const lineFor = new Map(scene.moves.map(([from, to, line]) => [`${from} ${to}`, lines[line]]));
  let shown = "";

  /** @param {number} time */
  function draw(time) {
    const step = Math.ceil(time);
    // A small graph is shown whole, even on a phone.
    pane.layOut(root.clientWidth / pane.size[0] > 0.6 ? 0 : 0.85, 2);
    const frame = `${step} ${root.clientWidth} ${root.clientHeight}`;
    if (frame === shown) return;
    shown = frame;
    // A node that was cut from the picture is -1, and has no box and no lines.
    const path = Array.from({ length: step + 1 }, (_, done) => scene.nodes.indexOf(nameAt(done)));
    const walked = path.slice(1).map((to, done) => lineFor.get(`${path[done]} ${to}`));
    const lit = new Set([...path.map((node) => boxes[node]), ...walked]);
    const current = boxes[path[step]];
    for (const part of [...boxes, ...lines]) {
      part.classList.toggle("solution", lit.has(part));
      part.classList.toggle("current", part === current);
    }
    pane.centreOnPart(current);
  }

  const caption = (/** @type {number} */ step) => (step === 0 ? `Start at ${nameAt(0)}` : `${nameAt(step - 1)} → ${nameAt(step)}`);
  /** @type {Spots} */
  const spots = {
    box: (node) => boxes[node]?.querySelector(".box")?.getBoundingClientRect(),
    at: (x, y) => [...boxes.keys()].find((node) => holdsPoint(spots.box(node), x, y)),
  };
  return { root, spots, legend: graphLegend, steps: steps.length, stepsPerSecond: 0.8, note: scene.note, draw, caption };
}
