import { element, printable } from "../../src/report/page/script/dom.js";
import type { Said } from "./protocol.ts";

export { byId, element, printable, shape } from "../../src/report/page/script/dom.js";

export function button(className: string, text: string, act: () => void): HTMLButtonElement {
  const made = element("button", className, text);
  made.addEventListener("click", act);
  return made;
}

/** The engine's wording, in which code stands between backticks. */
export function worded(text: string): (Node | string)[] {
  return text.split(/`([^`\n]+)`/).map((part, at) => (at % 2 === 0 ? printable(part) : element("code", "", part)));
}

export function say(place: HTMLElement, [tone, text]: Said): void {
  place.className = tone;
  place.replaceChildren(...worded(text));
}
