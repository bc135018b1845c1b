import { variablesPanel } from "./custom.js";
import { element } from "./dom.js";

/** More alike than this are drawn as one icon. */
const MOST_ICONS = 6;
/** In one place. More would take seconds to lay out. */
const MOST_FIGURES = 60;
/** In pixels. Past it, a bank scrolls. */
const SMALLEST_FONT = 7;

/**
 * Those who are alike stand together, over one label.
 * @param {Entity[]} entities
 * @param {(name: string) => number} countOf
 */
function figures(entities, countOf) {
  const present = entities.filter(({ name }) => countOf(name) > 0);
  const drawn = present.slice(0, MOST_FIGURES).map(({ name, icon, one, attributes }) => {
    const here = countOf(name);
    const icons = icon ? Array.from({ length: here > MOST_ICONS ? 1 : here }, () => element("b", "", icon)) : [];
    const labels = [element("small", "", here === 1 ? one : `${here} ${name}`), element("i", "", attributes)];
    const figure = element("span", icon ? "figure" : "figure plain", element("span", "icons", ...icons), ...labels);
    figure.dataset.name = name;
    return figure;
  });
  if (present.length > drawn.length) drawn.push(element("span", "figure plain", `${present.length - drawn.length} more`));
  return drawn;
}

/**
 * @param {Counts | undefined} counts
 * @param {string} name
 */
export function countIn(counts, name) {
  return counts && Object.hasOwn(counts, name) ? counts[name] : 0;
}

/**
 * @param {RiverScene} scene
 * @param {State} start
 * @param {Step[]} steps
 * @returns {View}
 */
export function riverView(scene, start, steps) {
  const crowds = scene.sides.map(() => element("div", "crowd"));
  const banks = scene.sides.map((name, side) => element("section", "bank", element("h2", "", name), crowds[side]));
  const passengers = element("div", "crowd");
  const boat = element("div", "boat", passengers, element("div", "hull"));
  const river = element("div", scene.sides.length === 2 ? "river" : "river wide", ...banks, boat);
  const variables = element("div", "aside");
  const root = element("div", "column", river, variables);
  const stateAt = (/** @type {number} */ step) => (step === 0 ? start : steps[step - 1].state);

  /** Where the boat's left edge is when it lies at a side. */
  function mooring(/** @type {State} */ state) {
    const side = scene.sides.indexOf(state.boat ?? "");
    const { offsetLeft, offsetWidth } = banks[side];
    if (banks.length === 2) return side === 0 ? offsetLeft + offsetWidth : offsetLeft - boat.offsetWidth;
    return Math.max(0, Math.min(river.clientWidth - boat.offsetWidth, offsetLeft + (offsetWidth - boat.offsetWidth) / 2));
  }

  const isCrowded = () =>
    [...banks, passengers].some((place) => place.scrollHeight > place.clientHeight + 1 || place.scrollWidth > place.clientWidth) ||
    boat.offsetTop < (banks.length === 2 ? 0 : banks[0].offsetHeight);

  function shrinkToFit() {
    let size = parseFloat(river.style.fontSize);
    while (isCrowded() && size > SMALLEST_FONT) river.style.fontSize = `${(size *= 0.94)}px`;
  }

  /** Finds a size that suits the fullest crowds, so that it seldom has to change on the way. */
  function fit() {
    const room = (/** @type {Counts | undefined} */ counts) => Object.entries(counts ?? {}).reduce((sum, [name, count]) => sum + name.length + 4 * Math.min(count, MOST_ICONS), 0);
    const fullest = (/** @type {(Counts | undefined)[]} */ all) => {
      const counts = all.reduce((most, next) => (room(next) > room(most) ? next : most), undefined);
      return figures(scene.entities, (name) => countIn(counts, name));
    };
    const states = [start, ...steps.map((step) => step.state)];
    scene.sides.forEach((side, number) => crowds[number].replaceChildren(...fullest(states.map((state) => state.sides?.[side]))));
    passengers.replaceChildren(...fullest(steps.map((step) => step.load)));
    river.style.fontSize = `${1.2 * parseFloat(getComputedStyle(document.body).fontSize)}px`;
    shrinkToFit();
  }

  let [shown, fitted] = ["", ""];
  /** @type {Counts | undefined} */
  let seated;

  /** @param {number} time */
  function draw(time) {
    const step = Math.floor(time);
    const [state, progress] = [stateAt(step), time - step];
    // The first and last part of a step are spent ashore, so that each state can be read.
    const sailed = Math.min(1, Math.max(0, (progress - 0.15) / 0.7));
    const load = sailed > 0 && sailed < 1 ? steps[step].load : seated;
    const resting = sailed === 1 ? step + 1 : step;
    const size = `${root.clientWidth} ${root.clientHeight}`;
    if (fitted !== size) {
      [shown, fitted] = ["", size];
      fit();
    }
    if (shown !== `${resting} ${load === seated}`) {
      shown = `${resting} ${load === seated}`;
      const { sides, boat: moored } = stateAt(resting);
      scene.sides.forEach((side, number) => {
        const aboard = side === moored ? load : undefined;
        crowds[number].replaceChildren(...figures(scene.entities, (name) => countIn(sides?.[side], name) - countIn(aboard, name)));
      });
      passengers.replaceChildren(...figures(scene.entities, (name) => countIn(load, name)));
      variables.replaceChildren(...variablesPanel(stateAt(resting), stateAt(Math.max(0, resting - 1))));
      shrinkToFit();
    }
    const [from, to] = [mooring(state), mooring(sailed > 0 ? stateAt(step + 1) : state)];
    boat.style.translate = `${from + (to - from) * sailed * sailed * (3 - 2 * sailed)}px`;
  }

  return {
    root,
    steps: steps.length,
    stepsPerSecond: 0.5,
    draw,
    seat: (load) => ([seated, shown] = [load, ""]),
    caption: (step) => (step === 0 ? "Start" : steps[step - 1].move),
  };
}
