import { element, prefersStillness } from "./dom.js";
import { variablesOf } from "./pieces.js";

/** More alike than this are drawn as one icon. */
const MOST_ICONS = 6;
/** In one place. More would take seconds to lay out. */
const MOST_FIGURES = 60;
/** With more kinds of entity, a bank has no room to keep the places of those who are away. */
const MOST_PLACES = 16;
/** In pixels. Past it, a bank scrolls. */
const SMALLEST_FONT = 7;
const BOARDING_MS = 220;

/**
 * Those who are alike stand together, over one label.
 * @param {Entity[]} entities
 * @param {(name: string) => number} countOf
 * @param {boolean} keepsPlaces for those who are away, so that nobody shifts as others come and go
 */
function figures(entities, countOf, keepsPlaces) {
  const placed = entities.filter(({ name, count }) => countOf(name) > 0 || (keepsPlaces && count > 0));
  const drawn = placed.slice(0, MOST_FIGURES).map(({ name, count, icon, one, attributes }) => {
    const here = countOf(name);
    const room = count > MOST_ICONS ? 1 : keepsPlaces ? count : here;
    const icons = icon ? Array.from({ length: room }, (_, place) => element("b", place < here ? "" : "away", icon)) : [];
    const label = (/** @type {number} */ number) => (number === 1 ? one : `${number} ${name}`).replaceAll("_", " ").replaceAll("[", " ").replaceAll("]", "");
    const caption = element("small", "", label(here || count));
    caption.dataset.widest = keepsPlaces ? label(count) : "";
    const figure = element("span", `figure${icon ? "" : " plain"}${here ? "" : " away"}`, element("span", "icons", ...icons), caption, element("i", "", attributes));
    if (here) figure.dataset.name = name;
    return figure;
  });
  if (placed.length > drawn.length) drawn.push(element("span", "figure plain", `${placed.length - drawn.length} more`));
  return drawn;
}

/**
 * Makes a change, after which each figure that has come to a place glides there from where its kind last stood.
 * @param {HTMLElement[]} places
 * @param {() => void} change
 */
function withGliding(places, change) {
  const standing = () => places.map((place) => new Map([...place.querySelectorAll("[data-name]")].map((figure) => [figure.getAttribute("data-name"), figure])));
  const before = standing().map((place) => new Map([...place].map(([name, figure]) => [name, { box: figure.getBoundingClientRect(), text: figure.textContent }])));
  change();
  if (prefersStillness.matches) return;
  const after = standing();
  after.forEach((place, number) => place.forEach((figure, name) => {
    const source = before.find((old, other) => old.has(name) && old.get(name)?.text !== after[other].get(name)?.textContent)?.get(name)?.box;
    if (before[number].has(name) || !source) return;
    const { x, y } = figure.getBoundingClientRect();
    figure.animate({ translate: [`${source.x - x}px ${source.y - y}px`, "0 0"] }, { duration: BOARDING_MS, easing: "ease-out" });
  }));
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
  const root = element("div", "column", river);
  const keepsPlaces = scene.entities.length <= MOST_PLACES;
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
    const fullest = (/** @type {(Counts | undefined)[]} */ all, /** @type {boolean} */ isBank) => {
      const counts = all.reduce((most, next) => (room(next) > room(most) ? next : most), undefined);
      return figures(scene.entities, (name) => countIn(counts, name), isBank && keepsPlaces);
    };
    const states = [start, ...steps.map((step) => step.state)];
    scene.sides.forEach((side, number) => crowds[number].replaceChildren(...fullest(states.map((state) => state.sides?.[side]), true)));
    passengers.replaceChildren(...fullest(steps.map((step) => step.load), false));
    river.style.fontSize = `${1.2 * parseFloat(getComputedStyle(document.body).fontSize)}px`;
    shrinkToFit();
  }

  let [shown, fitted, drawnAt] = ["", "", -1];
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
      [shown, fitted, drawnAt] = ["", size, -1];
      fit();
    }
    if (shown !== `${resting} ${load === seated}`) {
      shown = `${resting} ${load === seated}`;
      const { sides, boat: moored } = stateAt(resting);
      const seatAll = () => {
        scene.sides.forEach((side, number) => {
          const aboard = side === moored ? load : undefined;
          crowds[number].replaceChildren(...figures(scene.entities, (name) => countIn(sides?.[side], name) - countIn(aboard, name), keepsPlaces));
        });
        passengers.replaceChildren(...figures(scene.entities, (name) => countIn(load, name), false));
        shrinkToFit();
      };
      // After a jump in time, nobody came from anywhere.
      if (Math.abs(time - drawnAt) < 0.5) withGliding([...crowds, passengers], seatAll);
      else seatAll();
    }
    drawnAt = time;
    const [from, to] = [mooring(state), mooring(sailed > 0 ? stateAt(step + 1) : state)];
    boat.style.translate = `${from + (to - from) * sailed * sailed * (3 - 2 * sailed)}px`;
  }

  return {
    root,
    steps: steps.length,
    stepsPerSecond: 0.5,
    draw,
    seat: (load) => ([seated, shown] = [load, ""]),
    remarks: (step) => variablesOf(stateAt(step)),
    caption: (step) => [step === 0 ? "Start" : steps[step - 1].move, ...variablesOf(stateAt(step))].join(" · "),
  };
}
