// What is chosen beside the puzzle: the tab, how to search, and the look of the page.

import { laneChoices } from "./comparison.ts";
import { byId } from "./dom.ts";
import { resumeReading } from "./manual.ts";
import type { Menus } from "./protocol.ts";
import { tabStorage } from "./storage.ts";

export const TABS = ["solution", "search", "trace", "compare", "play", "help"] as const;
export type Tab = (typeof TABS)[number];

export interface Chosen {
  tab: Tab;
  strategy: string;
  course: string;
  heuristic: string;
  /** In MiB. */
  memory: string;
  /** The strategies to watch side by side. */
  lanes: string[];
  hidesEditor: boolean;
  isDark?: boolean;
}

const DEFAULTS: Chosen = { tab: "solution", strategy: "auto", course: "", heuristic: "", memory: "512", lanes: ["bfs", "astar"], hidesEditor: false };
const SHARED = ["tab", "strategy", "course", "heuristic"] as const;
/** The value of the entry that asks for an expression. No heuristic has it as its name. */
const EXPRESSION = " ";

export class Settings {
  chosen: Chosen = { ...DEFAULTS, ...tabStorage.get<Chosen>("settings") };
  private readonly strategy = byId("strategy", HTMLSelectElement);
  private readonly course = byId("course", HTMLSelectElement);
  private readonly heuristic = byId("heuristic", HTMLSelectElement);
  private readonly expression = byId("expression", HTMLInputElement);
  private readonly memory = byId("memory", HTMLSelectElement);
  private heuristics: string[] = [];

  constructor(readonly menus: Menus, onChange: () => void) {
    const strategies = menus.strategies.map(({ name, title }) => new Option(title, name));
    this.strategy.append(...strategies.slice(-1), ...strategies.slice(0, -1));
    this.course.append(...menus.courses.map((name) => new Option(name)));

    const choose = (change: Partial<Chosen>): void => {
      this.set(change);
      onChange();
    };
    for (const tab of TABS) {
      byId(`tab-${tab}`, HTMLElement).addEventListener("click", () => {
        choose({ tab });
        // On a phone the results stand below the editor.
        byId("results", HTMLElement).scrollIntoView();
        if (tab === "help") resumeReading();
      });
    }
    byId("lanes", HTMLElement).append(laneChoices(this.chosen.lanes, menus, (lanes) => choose({ lanes })));
    this.strategy.addEventListener("change", () => choose({ strategy: this.strategy.value }));
    this.course.addEventListener("change", () => choose({ course: this.course.value }));
    this.memory.addEventListener("change", () => choose({ memory: this.memory.value }));
    this.expression.addEventListener("change", () => choose({ heuristic: this.expression.value.trim() }));
    this.heuristic.addEventListener("change", () => {
      if (this.heuristic.value !== EXPRESSION) return choose({ heuristic: this.heuristic.value });
      this.expression.hidden = false;
      this.expression.focus();
    });
    this.show();
  }

  set(change: Partial<Chosen>): void {
    Object.assign(this.chosen, change);
    // A course has no conventions for a search that is in no textbook. Uniform cost makes the same promise.
    if (this.chosen.course && this.chosen.strategy === "auto") this.chosen.strategy = "ucs";
    tabStorage.set("settings", this.chosen);
    this.show();
  }

  offerHeuristics(names: string[]): void {
    if (String(names) === String(this.heuristics)) return;
    this.heuristics = names;
    this.show();
  }

  /** For a link. */
  shared(): URLSearchParams {
    const changed = SHARED.filter((key) => this.chosen[key] !== DEFAULTS[key] && this.chosen[key] !== "help");
    return new URLSearchParams(changed.map((key) => [key, this.chosen[key]]));
  }

  adopt(shared: URLSearchParams): void {
    this.set({
      tab: TABS.find((tab) => tab === shared.get("tab")) ?? DEFAULTS.tab,
      strategy: this.menus.strategies.find(({ name }) => name === shared.get("strategy"))?.name ?? DEFAULTS.strategy,
      course: this.menus.courses.find((name) => name === shared.get("course")) ?? DEFAULTS.course,
      heuristic: shared.get("heuristic") ?? DEFAULTS.heuristic,
      hidesEditor: false,
    });
  }

  private show(): void {
    const { tab, strategy, course, heuristic, memory, hidesEditor } = this.chosen;
    for (const name of TABS) byId(`tab-${name}`, HTMLElement).ariaPressed = String(name === tab);
    document.body.dataset.tab = tab;
    document.body.classList.toggle("without-editor", hidesEditor);
    byId("widen", HTMLElement).textContent = hidesEditor ? "Show the editor" : "Hide the editor";
    this.strategy.value = strategy;
    this.strategy.options[0].disabled = course !== "";
    this.course.value = course;
    this.memory.value = memory;

    const isExpression = heuristic !== "" && !this.heuristics.includes(heuristic);
    this.heuristic.replaceChildren(new Option("Default", ""), ...this.heuristics.map((name) => new Option(name)), new Option("An expression…", EXPRESSION));
    this.heuristic.value = isExpression ? EXPRESSION : heuristic;
    this.expression.hidden = !isExpression;
    if (isExpression) this.expression.value = heuristic;
  }
}
