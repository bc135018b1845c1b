/* global element, byId, riverView, mazeView, floodView, customView, gridView, graphView, treeView */

/** @type {Data} */
const data = JSON.parse(byId("data", HTMLScriptElement).text);
const scrub = byId("scrub", HTMLInputElement);
const speed = byId("speed", HTMLSelectElement);
const choice = byId("solutions", HTMLSelectElement);
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
const prefersDark = matchMedia("(prefers-color-scheme: dark)");

/** @type {View} */
let view;
let showsSearch = false;
/** The time moves towards the target, one step at a time or all the way while playing. */
let [time, target, isPlaying] = [0, 0, false];
/** @type {number | undefined} */
let lastFrame;

function makeView() {
  const { scene, start, search, solutions } = data;
  if (showsSearch) return scene.kind === "maze" ? floodView(scene, start, search.cells) : treeView(search);
  const steps = solutions[choice.selectedIndex]?.steps ?? [];
  if (scene.kind === "river") return riverView(scene, start, steps);
  if (scene.kind === "graph") return graphView(scene, start, steps);
  if (scene.kind === "grid") return gridView(scene, steps);
  return scene.kind === "maze" ? mazeView(scene, start, steps) : customView(scene, start, steps);
}

/** @param {boolean} search */
function show(search) {
  showsSearch = search;
  view = makeView();
  byId("stage", HTMLElement).replaceChildren(view.root);
  byId("show-search", HTMLElement).ariaPressed = String(search);
  byId("show-solution", HTMLElement).ariaPressed = String(!search);
  const summary = data.solutions[choice.selectedIndex]?.summary;
  const note = search ? `${data.search.name}. ${data.search.note}` : summary ? `Solved in ${summary}.` : "";
  byId("note", HTMLElement).textContent = view.note ? `${note} ${view.note}` : note;
  choice.hidden = search || data.solutions.length < 2;
  scrub.max = String(view.steps);
  jumpTo(0);
}

function render() {
  const shown = reducedMotion.matches ? Math.floor(time) : time;
  const step = Math.ceil(shown);
  const [caption, play] = [byId("caption", HTMLElement), byId("play", HTMLElement)];
  caption.ariaLive = isPlaying ? "off" : "polite";
  if (caption.textContent !== view.caption(step)) caption.textContent = view.caption(step);
  byId("position", HTMLElement).textContent = `${step} / ${view.steps}`;
  scrub.value = String(step);
  play.ariaLabel = isPlaying ? "Pause" : "Play";
  play.classList.toggle("playing", isPlaying);
  view.draw(shown);
}

/** @param {number} now */
function frame(now) {
  const distance = (Math.max(0, now - (lastFrame ?? now)) / 1000) * view.stepsPerSecond * Number(speed.value) * (isPlaying ? 1 : 2);
  time = target > time ? Math.min(target, time + distance) : Math.max(target, time - distance);
  isPlaying &&= time !== target;
  lastFrame = time === target ? undefined : now;
  render();
  if (time !== target) requestAnimationFrame(frame);
}

/** @param {number} step */
function glideTo(step) {
  target = Math.max(0, Math.min(view.steps, step));
  if (reducedMotion.matches && !isPlaying) time = target;
  if (lastFrame === undefined) {
    lastFrame = performance.now();
    requestAnimationFrame(frame);
  }
  render();
}

/** @param {number} step */
function jumpTo(step) {
  [time, target, isPlaying] = [step, step, false];
  render();
}

/** @param {number} direction */
function stepBy(direction) {
  jumpTo(isPlaying ? Math.ceil(time) : target);
  glideTo(time + direction);
}

function playOrPause() {
  isPlaying = !isPlaying;
  if (isPlaying && time === view.steps) time = 0;
  glideTo(isPlaying ? view.steps : Math.ceil(time));
}

/**
 * @param {HTMLSelectElement} select
 * @param {number} direction
 */
function turn(select, direction) {
  if (select.hidden) return;
  select.selectedIndex = Math.max(0, Math.min(select.length - 1, select.selectedIndex + direction));
  select.dispatchEvent(new Event("change"));
}

/** @param {boolean} isDark */
function setDark(isDark) {
  document.documentElement.classList.toggle("dark", isDark);
  render();
}

/**
 * Each action, with its button and its keys.
 * @type {[string | null, string[], () => void][]}
 */
const actions = [
  ["play", [" ", "k"], playOrPause],
  ["back", ["ArrowLeft", "PageUp"], () => stepBy(-1)],
  ["forward", ["ArrowRight", "PageDown"], () => stepBy(1)],
  ["first", ["Home"], () => jumpTo(0)],
  ["last", ["End"], () => jumpTo(view.steps)],
  ["show-solution", [], () => show(false)],
  ["show-search", [], () => show(true)],
  ["theme", ["t"], () => setDark(!document.documentElement.classList.contains("dark"))],
  [null, ["v"], () => show(!showsSearch)],
  [null, ["+", "="], () => turn(speed, 1)],
  [null, ["-"], () => turn(speed, -1)],
  [null, ["n"], () => turn(choice, 1)],
  [null, ["p"], () => turn(choice, -1)],
];

for (const [id, , act] of actions) if (id) byId(id, HTMLElement).addEventListener("click", act);
addEventListener("keydown", (event) => {
  const action = actions.find(([, keys]) => keys.includes(event.key.length === 1 ? event.key.toLowerCase() : event.key));
  if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  action[2]();
});
scrub.addEventListener("input", () => jumpTo(Number(scrub.value)));
choice.addEventListener("change", () => show(false));
prefersDark.addEventListener("change", () => setDark(prefersDark.matches));

choice.append(...data.solutions.map(({ summary }, number) => element("option", "", `${number + 1}: ${summary}`)));
show(data.solutions.length === 0);
setDark(prefersDark.matches);
new ResizeObserver(render).observe(byId("stage", HTMLElement));
