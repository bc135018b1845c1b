import { element } from "./dom.js";
import { treeLegend } from "./legend.js";
import { pictureIn, readableScale } from "./zoom.js";

/**
 * @param {Search} search
 * @param {number} step
 */
export function searchCaption({ captions, ending }, step) {
  const caption = captions[step - 1] ?? "Only the start is in the frontier";
  return step >= captions.length && ending ? `${caption}. ${ending}` : caption;
}

/**
 * The search tree, growing.
 * @param {Search} search
 * @returns {View}
 */
export function treeView(search) {
  const steps = search.captions.length;
  const caption = (/** @type {number} */ step) => searchCaption(search, step);
  if (!search.tree) return { root: element("div", ""), steps, stepsPerSecond: 1, draw() {}, caption };
  const pane = pictureIn("tree", search.tree);
  const { root } = pane;
  const parts = [...root.querySelectorAll("g")];
  let shown = "";

  /** @param {number} time */
  function draw(time) {
    const step = Math.ceil(time);
    pane.layOut(readableScale(), 1.6 * readableScale());
    const frame = `${step} ${root.clientWidth} ${root.clientHeight}`;
    if (frame === shown) return;
    shown = frame;
    root.classList.toggle("finished", step === steps);
    for (const part of parts) {
      const taken = Number(part.dataset.taken ?? Infinity);
      part.classList.toggle("future", Number(part.dataset.appears) > step);
      part.classList.toggle("untaken", taken > step);
      part.classList.toggle("current", taken === step);
    }
    pane.centreOnPart(root.querySelector(".current") ?? root.querySelector(".node"));
  }

  return { root, steps, stepsPerSecond: 1, draw, caption, legend: treeLegend };
}
