import { button, element, worded } from "./dom.ts";
import type { Problem, Range } from "./protocol.ts";

export interface TextEditor {
  select(range: Range): void;
  replace(range: Range, text: string): void;
}

export function explained({ message, label, help }: Problem): HTMLElement {
  const parts = [element("strong", "", ...worded(message))];
  if (label) parts.push(element("span", "quiet", " · ", ...worded(label)));
  // An indented line is one to write in the file.
  for (const line of help?.split("\n") ?? []) parts.push(line.startsWith(" ") ? element("p", "example", line) : element("p", "", ...worded(line)));
  return element("div", "explained", ...parts);
}

export function problemItem(problem: Problem, editor: TextEditor): HTMLElement {
  const { severity, range, line, fix } = problem;
  const item = element("li", severity, explained(problem));
  if (range) item.prepend(button("line", `Line ${line}`, () => editor.select(range)));
  if (fix) item.append(Object.assign(button("primary", "Fix", () => editor.replace(fix.range, fix.text)), { title: fix.title }));
  return item;
}
