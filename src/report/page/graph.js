/* global element */
/* exported graphView */

/**
 * The graph's picture, with the path lighting up.
 * @param {GraphScene} scene
 * @param {State} start
 * @param {Step[]} steps
 * @returns {View}
 */
function graphView(scene, start, steps) {
  const parsed = new DOMParser().parseFromString(scene.picture, "image/svg+xml");
  const root = element("div", "graph", parsed.documentElement);
  const picture = root.querySelector("svg");
  const boxes = [...root.querySelectorAll(".node")];
  const lines = [...root.querySelectorAll(".edge")];
  const names = [start, ...steps.map((step) => step.state)].map((state) => state.node ?? "");
  // A node that was cut from the picture is -1, and has no box and no lines.
  const path = names.map((name) => scene.nodes.indexOf(name));
  const lineFor = new Map(scene.moves.map(([from, to, line]) => [`${from} ${to}`, lines[line]]));
  const walked = path.slice(1).map((to, step) => lineFor.get(`${path[step]} ${to}`));
  let shown = "";

  /** @param {number} time */
  function draw(time) {
    const step = Math.ceil(time);
    const frame = `${step} ${root.clientWidth} ${root.clientHeight}`;
    if (frame === shown || !picture) return;
    shown = frame;
    // It shrinks to fit, but not so far that it cannot be read.
    const { width, height } = picture.viewBox.baseVal;
    const fit = Math.min((root.clientWidth - 4) / width, (root.clientHeight - 4) / height);
    const scale = Math.min(2, Math.max(0.7, fit));
    Object.assign(picture.style, { width: `${width * scale}px`, height: `${height * scale}px` });

    const lit = new Set([...path.slice(0, step + 1).map((node) => boxes[node]), ...walked.slice(0, step)]);
    const current = boxes[path[step]];
    for (const part of [...boxes, ...lines]) {
      part.classList.toggle("solution", lit.has(part));
      part.classList.toggle("current", part === current);
    }
    if (fit < scale) current?.scrollIntoView({ block: "center", inline: "center" });
  }

  /** @param {number} step */
  function caption(step) {
    if (step === 0) return `Start at ${names[0]}`;
    const { cost, total } = steps[step - 1];
    return `${names[step - 1]} → ${names[step]} costs ${cost}, for a total of ${total}`;
  }

  return { root, steps: steps.length, stepsPerSecond: 0.8, note: scene.note, draw, caption };
}
