import { element, printable } from "./dom.js";

/**
 * @param {number} count
 * @param {string} meaning
 */
function tally(count, meaning) {
  return element("span", "", element("b", "", count.toLocaleString("en")), meaning);
}

/**
 * Searches side by side and in step, each of which waits at its end for the others.
 * @param {Search[]} searches
 * @param {View[]} views
 * @returns {View}
 */
export function lanesView(searches, views) {
  const [tallies, captions] = ["totals", "caption"].map((part) => views.map(() => element("p", part)));
  const lanes = views.map((view, lane) => element("section", "", element("h2", "", searches[lane].name), tallies[lane], view.root, captions[lane]));

  /**
   * @param {number} lane
   * @param {number} step
   */
  function describe(lane, step) {
    const { expanded, totals, ending } = searches[lane];
    const sofar = expanded[step - 1] ?? 0;
    const all = totals ? [tally(totals.expanded, "in all"), tally(totals.generated, "generated"), element("span", "answer", element("b", "", totals.answer))] : [];
    tallies[lane].replaceChildren(tally(sofar, "expanded so far"), ...all);
    const isOver = step === views[lane].steps;
    lanes[lane].classList.toggle("over", isOver && ending !== null);
    captions[lane].textContent = printable(isOver ? (ending ?? "The replay goes no further.") : views[lane].caption(step));
  }

  return {
    root: element("div", "lanes", ...lanes),
    steps: Math.max(...views.map((view) => view.steps)),
    stepsPerSecond: Math.max(...views.map((view) => view.stepsPerSecond)),
    note: searches.filter(({ note }) => note).map(({ name, note }) => `${name}: ${note}`).join(" "),
    legend: () => [...new Map(views.flatMap((view) => view.legend?.() ?? []).map((entry) => [entry.textContent, entry])).values()],
    caption: (step) => (step === 0 ? "Start" : `Step ${step}`),
    draw: (time) => views.forEach((view, lane) => {
      const own = Math.min(time, view.steps);
      describe(lane, Math.ceil(own));
      view.draw(own);
    }),
  };
}
