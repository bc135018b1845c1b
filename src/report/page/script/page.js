import { bindButtons, pressKey, releaseControlsAfterPointing, turn } from "./actions.js";
import { byId, element } from "./dom.js";
import { Player } from "./player.js";
import { Theme } from "./theme.js";
import { searchesView, solutionView } from "./views.js";

/** @type {Data} */
const data = JSON.parse(byId("data", HTMLScriptElement).text);
/** The file may be written anew between two visits, and what was chosen in the old one then means nothing. */
const edition = `${document.title} ${byId("data", HTMLScriptElement).text.length} ${data.solutions.length}`;
const choice = byId("solutions", HTMLSelectElement);
const player = new Player();
const theme = new Theme(() => player.repaint());

/** Each view that has been shown, by its name, with its time and where its panes were scrolled to. */
const visited = /** @type {Map<string, { view: View, time: number, scrolled: number[][] }>} */ (new Map());
let viewName = "";

/** @param {boolean} search */
function show(search) {
  if (viewName) visited.set(viewName, { view: player.view, time: player.time, scrolled: scrollers().map((pane) => [pane.scrollLeft, pane.scrollTop]) });
  viewName = search ? "search" : `solution ${choice.selectedIndex}`;
  byId("show-search", HTMLElement).ariaPressed = String(search);
  byId("show-solution", HTMLElement).ariaPressed = String(!search);
  choice.hidden = search || data.solutions.length < 2;
  // For the browser's Back button.
  history.replaceState({ edition, search, solution: choice.selectedIndex }, "");

  const known = visited.get(viewName);
  const view = known?.view ?? (search ? searchesView(data) : solutionView(data, choice.selectedIndex));
  // With no solution, what was searched is the news.
  const opensAtEnd = data.solutions.length === 0 && data.searches.length === 1;
  player.show(view, known?.time ?? (opensAtEnd ? view.steps : 0));
  known?.scrolled.forEach(([left, top], pane) => scrollers()[pane].scrollTo(left, top));
}

function scrollers() {
  return [...player.stage.querySelectorAll(".scroller")];
}

/** @type {Action[]} */
const actions = [
  ["show-solution", [], () => show(false)],
  ["show-search", [], () => show(true)],
  ["theme", ["t"], () => theme.switch()],
  [null, ["v"], () => show(viewName !== "search")],
  [null, ["n"], () => turn(choice, 1)],
  [null, ["p"], () => turn(choice, -1)],
];

bindButtons(actions);
releaseControlsAfterPointing();
addEventListener("keydown", (event) => pressKey(event, [...player.actions, ...actions]));
choice.addEventListener("change", () => show(false));

if (data.solutions.length === 0) byId("show-solution", HTMLElement).textContent = "Start";
choice.append(...data.solutions.map(({ summary }, number) => element("option", "", `${number + 1}: ${summary}`)));
const earlier = history.state?.edition === edition ? history.state : { solution: 0, search: data.solutions.length === 0 };
choice.selectedIndex = earlier.solution;
show(earlier.search);
