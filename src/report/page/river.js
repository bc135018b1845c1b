/* global element, variablesPanel */
/* exported riverView */

/** More alike than this are drawn as one figure with a number. */
const MOST_FIGURES = 6;

/**
 * @param {Entity[]} entities
 * @param {(name: string) => number} countOf
 */
function figures(entities, countOf) {
  return entities.flatMap(({ name, count, icon }) => {
    const here = countOf(name);
    const figure = (/** @type {string} */ label) =>
      element("span", icon ? "figure" : "figure plain", element("b", "", icon ?? ""), element("small", "", label));
    if (here === 0) return [];
    return count > MOST_FIGURES ? [figure(`${here} ${name}`)] : Array.from({ length: here }, () => figure(name));
  });
}

/**
 * @param {Counts | undefined} counts
 * @param {string} name
 */
function countIn(counts, name) {
  return counts && Object.hasOwn(counts, name) ? counts[name] : 0;
}

/**
 * @param {RiverScene} scene
 * @param {State} start
 * @param {Step[]} steps
 * @returns {View}
 */
function riverView(scene, start, steps) {
  const crowds = scene.sides.map(() => element("div", "crowd"));
  const banks = scene.sides.map((name, side) => element("section", "bank", element("h2", "", name), crowds[side]));
  const passengers = element("div", "crowd");
  const boat = element("div", "boat", passengers, element("div", "hull"));
  const river = element("div", scene.sides.length === 2 ? "river" : "river wide", ...banks, boat);
  const variables = element("div", "aside");
  const stateAt = (/** @type {number} */ step) => (step === 0 ? start : steps[step - 1].state);

  /** Where the boat's left edge is when it lies at a side. */
  function mooring(/** @type {State} */ state) {
    const side = scene.sides.indexOf(state.boat ?? "");
    const { offsetLeft, offsetWidth } = banks[side];
    if (banks.length === 2) return side === 0 ? offsetLeft + offsetWidth : offsetLeft - boat.offsetWidth;
    return offsetLeft + (offsetWidth - boat.offsetWidth) / 2;
  }

  let shown = "";
  /** @param {number} time */
  function draw(time) {
    const step = Math.floor(time);
    const [state, progress] = [stateAt(step), time - step];
    // The first and last part of a step are spent ashore, so that each state can be read.
    const sailed = Math.min(1, Math.max(0, (progress - 0.15) / 0.7));
    const load = sailed > 0 && sailed < 1 ? steps[step].load : undefined;
    const resting = sailed === 1 ? step + 1 : step;
    if (shown !== `${resting} ${Boolean(load)}`) {
      shown = `${resting} ${Boolean(load)}`;
      const { sides, boat: moored } = stateAt(resting);
      scene.sides.forEach((side, number) => {
        const aboard = side === moored ? load : undefined;
        crowds[number].replaceChildren(...figures(scene.entities, (name) => countIn(sides?.[side], name) - countIn(aboard, name)));
      });
      passengers.replaceChildren(...figures(scene.entities, (name) => countIn(load, name)));
      variables.replaceChildren(...variablesPanel(stateAt(resting), stateAt(Math.max(0, resting - 1))));
    }
    const [from, to] = [mooring(state), mooring(sailed > 0 ? stateAt(step + 1) : state)];
    boat.style.translate = `${from + (to - from) * sailed * sailed * (3 - 2 * sailed)}px`;
  }

  return {
    root: element("div", "column", river, variables),
    steps: steps.length,
    stepsPerSecond: 0.5,
    draw,
    caption: (step) => (step === 0 ? "Start" : steps[step - 1].move),
  };
}
