/* global element, byId, solutionView, searchesView */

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

/** Each view that has been shown, by its name, with its time and where its panes were scrolled to. */
const visited = /** @type {Map<string, { view: View, time: number, scrolled: number[][] }>} */ (new Map());
let viewName = "";

/** @param {boolean} search */
function show(search) {
  if (viewName) visited.set(viewName, { view, time, scrolled: scrollers().map((pane) => [pane.scrollLeft, pane.scrollTop]) });
  showsSearch = search;
  viewName = search ? "search" : `solution ${choice.selectedIndex}`;
  const known = visited.get(viewName);
  view = known?.view ?? (search ? searchesView(data) : solutionView(data, choice.selectedIndex));
  byId("stage", HTMLElement).replaceChildren(view.root);
  byId("show-search", HTMLElement).ariaPressed = String(search);
  byId("show-solution", HTMLElement).ariaPressed = String(!search);
  byId("note", HTMLElement).textContent = view.note ?? "";
  showLegend();
  choice.hidden = search || data.solutions.length < 2;
  scrub.max = String(view.steps);
  known?.scrolled.forEach(([left, top], pane) => scrollers()[pane].scrollTo(left, top));
  // For the browser's Back button.
  history.replaceState({ search, solution: choice.selectedIndex }, "");
  // With no solution, what was searched is the news.
  const opensAtEnd = data.solutions.length === 0 && data.searches.length === 1;
  jumpTo(known?.time ?? (opensAtEnd ? view.steps : 0));
}

function scrollers() {
  return [...view.root.querySelectorAll(".scroller")];
}

function showLegend() {
  byId("legend", HTMLElement).replaceChildren(...(view.legend?.() ?? []));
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
  const from = isPlaying ? time : target;
  jumpTo(from);
  glideTo(direction > 0 ? Math.floor(from) + 1 : Math.ceil(from) - 1);
}

function playOrPause() {
  isPlaying = !isPlaying;
  if (isPlaying && time === view.steps) time = 0;
  glideTo(isPlaying ? view.steps : time);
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
  showLegend();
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
  // A control that has the focus keeps the keys that work it.
  if (event.target instanceof HTMLSelectElement && event.key.length > 1) return;
  if (event.key.startsWith("Arrow") && scrollers().some((pane) => pane === event.target && pane.matches(":focus-visible"))) return;
  if (event.key === " " && event.target instanceof Element && event.target.closest("button, select")) return;
  event.preventDefault();
  action[2]();
});
scrub.addEventListener("input", () => jumpTo(Number(scrub.value)));
choice.addEventListener("change", () => show(false));
prefersDark.addEventListener("change", () => setDark(prefersDark.matches));

if (data.solutions.length === 0) byId("show-solution", HTMLElement).textContent = "Start";
choice.append(...data.solutions.map(({ summary }, number) => element("option", "", `${number + 1}: ${summary}`)));
choice.selectedIndex = history.state?.solution ?? 0;
show(history.state?.search ?? data.solutions.length === 0);
setDark(prefersDark.matches);
byId("stage", HTMLElement).addEventListener("viewchange", render);
new ResizeObserver(render).observe(byId("stage", HTMLElement));
