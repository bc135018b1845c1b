import { button, element, worded } from "./dom.ts";
import type { Problem, Range } from "./protocol.ts";

/** Edits one text, and does nothing once the editor holds another. */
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

/** Without an editor there is nothing to press. */
export function problemItem(problem: Problem, editor?: TextEditor): HTMLElement {
  const { severity, range, line, fix } = problem;
  const item = element("li", severity, explained(problem));
  if (range) item.prepend(editor ? button("line", `Line ${line}`, () => editor.select(range)) : element("span", "quiet", `Line ${line}`));
  if (fix && editor) item.append(Object.assign(button("primary", "Fix", () => editor.replace(fix.range, fix.text)), { title: fix.title }));
  return item;
}
