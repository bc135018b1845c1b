// The Help tab, which scrolls by itself and keeps its place.

import { byId } from "./dom.ts";
import { tabStorage } from "./storage.ts";

const manual = byId("manual", HTMLElement);

export function setUpManual(): void {
  // The fragment belongs to puzzles, so a link within the manual only scrolls.
  manual.addEventListener("click", (event) => {
    const link = event.target instanceof Element && event.target.closest("a");
    if (!link) return;
    event.preventDefault();
    document.getElementById(link.hash.slice(1))?.scrollIntoView();
  });
  manual.addEventListener("scroll", () => manual.offsetParent && tabStorage.set("manual", manual.scrollTop));
  resumeReading();
}

export function resumeReading(): void {
  manual.scrollTop = tabStorage.get<number>("manual") ?? 0;
}
