import { element } from "./dom.ts";
import type { Menus } from "./protocol.ts";

/** The strategies' table, in which some rows can be ticked to watch them side by side. */
export function comparisonTable([heading, ...rows]: string[][], lanes: string[], { strategies, mostLanes }: Menus, onTick: (lanes: string[]) => void): HTMLElement {
  const boxes = rows.map(([label]) => {
    const [strategy] = label.split(" ");
    return Object.assign(element("input", ""), { type: "checkbox", value: strategy, checked: lanes.includes(strategy) });
  });
  const ticked = (): string[] => boxes.filter((box) => box.checked).map((box) => box.value);
  const holdToLimits = (): void => boxes.forEach((box) => (box.disabled = ticked().length === (box.checked ? 1 : mostLanes)));
  holdToLimits();

  const body = rows.map(([label, ...figures], row) => {
    const title = strategies.find(({ name }) => name === boxes[row].value)?.title ?? label;
    const name = Object.assign(element("label", "", boxes[row], title), { title: label });
    return element("tr", "", element("th", "", name), ...figures.map((figure) => element("td", "", figure)));
  });
  const caption = element("caption", "quiet", `Tick up to ${mostLanes} to watch them side by side.`);
  const table = element("table", "", caption, element("tr", "", ...heading.map((name) => element("th", "", name))), ...body);
  table.addEventListener("change", () => {
    holdToLimits();
    onTick(ticked());
  });
  return table;
}
