import "./playground.css";
import { byId, say } from "./dom.ts";
import { Engine, compileEngine } from "./engine.ts";
import { Playground } from "./playground.ts";

/** The fragment belongs to puzzles, so a link within the manual only scrolls. */
function followLinksInManual(event: MouseEvent): void {
  const link = event.target instanceof Element && event.target.closest("a");
  if (!link) return;
  event.preventDefault();
  document.getElementById(link.hash.slice(1))?.scrollIntoView();
}

async function start(): Promise<void> {
  byId("manual", HTMLElement).addEventListener("click", followLinksInManual);
  const module = await compileEngine();
  const engine = new Engine(module);
  const menus = await engine.ask("menus", {});
  engine.stop();
  await new Playground(module, menus).start();
  document.body.classList.remove("loading");
}

start().catch((error) => say(byId("notice", HTMLElement), ["bad", `The playground could not start in this browser (${error}). It needs one from 2024 or later.`]));
