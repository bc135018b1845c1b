import { element, printable } from "./dom.js";

/** More would take seconds to lay out, and be too small to read. */
const MOST_CELLS = 600;

/**
 * An array is a row of cells, and an array of arrays a grid. What differs from `before` is marked.
 * @param {Datum} value
 * @param {Datum | undefined} before
 * @param {string[][]} indices the labels for this level and those below
 * @returns {HTMLElement}
 */
function datum(value, before, [labels, ...below]) {
  if (Array.isArray(value)) {
    const items = value.map((item, at) => {
      // A column is labelled once, above its first row.
      const shown = datum(item, Array.isArray(before) ? before[at] : undefined, at === 0 ? below : []);
      return labels ? element("div", "indexed", element("small", "", labels[at] ?? ""), shown) : shown;
    });
    if (!value.some(Array.isArray)) return element("div", "row", ...items);
    const rows = element("div", "rows", ...items);
    rows.style.setProperty("--longest", String(Math.max(1, ...value.map((row) => (Array.isArray(row) ? row.length : 1)))));
    return rows;
  }
  const cell = element("span", "cell", typeof value === "boolean" ? (value ? "●" : "○") : String(value));
  cell.title = printable(String(value));
  cell.classList.toggle("on", value === true);
  cell.classList.toggle("zero", value === 0);
  cell.classList.toggle("word", typeof value === "string");
  cell.classList.toggle("changed", value !== before);
  return cell;
}

/**
 * @param {State} state
 * @param {State} before
 * @param {CustomScene["indices"]} indices
 */
export function variablesPanel(state, before, indices = {}) {
  const panels = [];
  let room = MOST_CELLS;
  for (const [name, value] of Object.entries(state.vars ?? {})) {
    const cells = cellsIn(value);
    const labels = Object.hasOwn(indices, name) ? indices[name] : [];
    const shown = cells <= room ? datum(value, before.vars?.[name], labels) : element("small", "", `${cells} values`);
    panels.push(element("section", "variable", element("h2", "", name), shown));
    room -= cells <= room ? cells : 1;
    if (room <= 0) return [...panels, element("span", "", "…")];
  }
  return panels;
}

/**
 * @param {Datum} value
 * @returns {number}
 */
function cellsIn(value) {
  return Array.isArray(value) ? value.reduce((/** @type {number} */ sum, item) => sum + cellsIn(item), 0) : 1;
}

/**
 * @param {CustomScene} scene
 * @param {State} start
 * @param {Step[]} steps
 * @returns {View}
 */
export function customView(scene, start, steps) {
  const board = element("div", "board");
  const root = element("div", "column", board);
  const stateAt = (/** @type {number} */ step) => (step <= 0 ? start : steps[step - 1].state);
  let shown = "";

  /** @param {number} time */
  function draw(time) {
    const step = Math.ceil(time);
    const frame = `${step} ${root.clientWidth} ${root.clientHeight}`;
    if (frame === shown) return;
    shown = frame;
    board.replaceChildren(...variablesPanel(stateAt(step), stateAt(step - 1), scene.indices));
    // As large as the stage allows, for the back of a lecture hall.
    for (let size = 56; size >= 10; size *= 0.85) {
      board.style.fontSize = `${size}px`;
      if (board.scrollWidth <= root.clientWidth && board.scrollHeight <= root.clientHeight) break;
    }
  }

  return { root, steps: steps.length, stepsPerSecond: 1.2, draw, caption: (step) => (step === 0 ? "Start" : steps[step - 1].move) };
}
