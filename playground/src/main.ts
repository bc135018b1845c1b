import "./playground.css";
import { byId, say } from "./dom.ts";
import { Engine, compileEngine } from "./engine.ts";
import { setUpManual } from "./manual.ts";
import { Playground } from "./playground.ts";

async function start(): Promise<void> {
  const module = await compileEngine();
  const engine = new Engine(module);
  const menus = await engine.ask("menus", {});
  engine.stop();
  await new Playground(module, menus).start();
  document.body.classList.remove("loading");
  setUpManual();
}

start().catch((error) => say(byId("notice", HTMLElement), ["bad", `The playground could not start in this browser (${error}). It needs one from 2024 or later.`]));
