import { element } from "./dom.ts";

/** The strategies' table, in which up to `most` rows can be ticked to watch them side by side. */
export function comparisonTable([heading, ...rows]: string[][], lanes: string[], most: number, onTick: (lanes: string[]) => void): HTMLElement {
  const boxes = rows.map(([label]) => {
    const [strategy] = label.split(" ");
    return Object.assign(element("input", ""), { type: "checkbox", value: strategy, checked: lanes.includes(strategy) });
  });
  const ticked = (): string[] => boxes.filter((box) => box.checked).map((box) => box.value);
  const holdToLimits = (): void => boxes.forEach((box) => (box.disabled = ticked().length === (box.checked ? 1 : most)));
  holdToLimits();

  const body = rows.map(([label, ...figures], row) => {
    const [strategy, ...options] = label.split(" ");
    const name = element("label", "", boxes[row], strategy, element("small", "quiet", options.join(" ")));
    return element("tr", "", element("th", "", name), ...figures.map((figure) => element("td", "", figure)));
  });
  const caption = element("caption", "quiet", `Tick up to ${most} to watch them side by side.`);
  const table = element("table", "", caption, element("tr", "", ...heading.map((name) => element("th", "", name))), ...body);
  table.addEventListener("change", () => {
    holdToLimits();
    onTick(ticked());
  });
  return table;
}
