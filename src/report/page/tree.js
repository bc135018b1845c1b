/* global element, byId */
/* exported treeView */

/**
 * The search tree, growing.
 * @param {Search} search
 * @returns {View}
 */
function treeView(search) {
  const root = element("div", "tree", byId("tree", HTMLTemplateElement).content.cloneNode(true));
  const parts = [...root.querySelectorAll("g")];
  const picture = root.querySelector("svg");
  let shown = "";

  /** @param {number} time */
  function draw(time) {
    const step = Math.ceil(time);
    const frame = `${step} ${root.clientWidth}`;
    if (frame === shown || !picture) return;
    shown = frame;
    // It shrinks to fit, but not so far that it cannot be read.
    const { width, height } = picture.viewBox.baseVal;
    const scale = Math.min(1.5, Math.max(0.8, (root.clientWidth - 20) / width));
    Object.assign(picture.style, { width: `${width * scale}px`, height: `${height * scale}px` });
    root.classList.toggle("finished", step === search.steps);
    for (const part of parts) {
      const taken = Number(part.dataset.taken ?? Infinity);
      part.classList.toggle("future", Number(part.dataset.appears) > step);
      part.classList.toggle("untaken", taken > step);
      part.classList.toggle("current", taken === step);
    }
    const focus = (root.querySelector(".current") ?? root.querySelector(".node"))?.getBoundingClientRect();
    const frameBox = root.getBoundingClientRect();
    if (!focus) return;
    root.scrollTo(
      root.scrollLeft + focus.x + focus.width / 2 - frameBox.x - frameBox.width / 2,
      root.scrollTop + focus.y - frameBox.y - frameBox.height * 0.4,
    );
  }

  return {
    root,
    steps: search.steps,
    stepsPerSecond: 1,
    draw,
    caption: (step) => search.captions[step - 1] ?? "Only the start is in the frontier",
  };
}
