import { element } from "./dom.ts";
import type { Menus } from "./protocol.ts";

/** The first two have no steps to watch, and most puzzles cannot be searched from both ends. */
const UNWATCHED = ["auto", "any", "bidirectional"];

const strategyOf = (label: string): string => label.split(" ")[0];
const titleOf = (label: string, { strategies }: Menus): string => strategies.find(({ name }) => name === strategyOf(label))?.title ?? label;

export function comparisonTable([heading, ...rows]: string[][], menus: Menus): HTMLElement {
  const body = rows.map(([label, ...figures]) => element("tr", "", Object.assign(element("th", "", titleOf(label, menus)), { title: label }), ...figures.map((figure) => element("td", "", figure))));
  return element("table", "", element("tr", "", ...heading.map((name) => element("th", "", name))), ...body);
}

/** A box to tick for each strategy, to watch it beside the others. */
export function laneChoices(lanes: string[], menus: Menus, onTick: (lanes: string[]) => void): HTMLElement {
  const strategies = menus.strategies.map(({ name }) => name).filter((strategy) => !UNWATCHED.includes(strategy));
  const boxes = strategies.map((value) => Object.assign(element("input", ""), { type: "checkbox", value, checked: lanes.includes(value) }));
  const ticked = (): string[] => boxes.filter((box) => box.checked).map((box) => box.value);
  const holdToLimits = (): void => boxes.forEach((box) => (box.disabled = ticked().length === (box.checked ? 1 : menus.mostLanes)));
  holdToLimits();
  const choices = element("div", "", ...boxes.map((box) => element("label", "", box, titleOf(box.value, menus))));
  choices.title = `Tick up to ${menus.mostLanes} to watch them side by side`;
  choices.addEventListener("change", () => {
    holdToLimits();
    onTick(ticked());
  });
  return choices;
}
