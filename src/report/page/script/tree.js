import { element } from "./dom.js";
import { treeLegend } from "./legend.js";
import { between } from "./pieces.js";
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
 * @param {boolean} isLane
 * @returns {View}
 */
export function treeView(search, isLane) {
  const steps = search.captions.length;
  const caption = (/** @type {number} */ step) => searchCaption(search, step);
  if (!search.tree) return { root: element("div", ""), steps, stepsPerSecond: 1, draw() {}, caption };
  const pane = pictureIn("tree", search.tree);
  const { root } = pane;
  const [nodes, lines] = [".node", ".edge"].map((kind) => [...root.querySelectorAll("g")].filter((part) => part.matches(kind)));
  const tops = nodes.map((node) => node.transform.baseVal[0].matrix.f);
  const strokes = lines.map((line) => line.querySelector("path")?.getAttribute("d") ?? "");
  const [, top] = (pane.content.getAttribute("viewBox") ?? "").split(" ").map(Number);
  const { frames } = search.growth;
  let shown = "";

  /**
   * The nodes make room for those that the next step adds.
   * @param {number} time
   */
  function arrange(time) {
    const [before, after, share] = [frames[Math.floor(time)], frames[Math.ceil(time)], time - Math.floor(time)];
    const width = between(before.width, after.width, share);
    const centres = after.centres.map((centre, node) => between(before.centres[node] || centre, centre, share));
    centres.forEach((centre, node) => nodes[node].setAttribute("transform", `translate(${centre} ${tops[node]})`));
    search.growth.lines.forEach(([from, to], line) => {
      // A line goes down from one node, across, and down to the other.
      const xs = [centres[from], centres[from], centres[to], centres[to]].values();
      if (to < centres.length) lines[line].querySelector("path")?.setAttribute("d", strokes[line].replace(/([MH])[-\d.]+/g, (_, command) => command + xs.next().value));
    });
    pane.size = [width, between(before.bottom, after.bottom, share) - top];
    pane.content.setAttribute("viewBox", `0 ${top} ${pane.size.join(" ")}`);
  }

  /** @param {number} time */
  function draw(time) {
    const step = Math.ceil(time);
    const frame = `${time} ${root.clientWidth} ${root.clientHeight}`;
    if (frame !== shown) arrange(time);
    // A lane is narrow, so its words may be smaller.
    pane.layOut(isLane ? 0.7 : readableScale(), 1.6 * readableScale());
    if (frame === shown) return;
    shown = frame;
    root.classList.toggle("finished", step === steps);
    for (const part of [...nodes, ...lines]) {
      const taken = Number(part.dataset.taken ?? Infinity);
      part.classList.toggle("future", Number(part.dataset.appears) > step);
      part.classList.toggle("untaken", taken > step);
      part.classList.toggle("current", taken === step);
      part.classList.toggle("discarded", Number(part.dataset.discarded) <= step);
    }
    pane.centreOnPart(root.querySelector(".current") ?? root.querySelector(".node"));
  }

  return { root, steps, stepsPerSecond: 1, draw, caption, legend: () => treeLegend(nodes.some((node) => node.dataset.discarded)) };
}
