// Puts the chosen question to the engine, and shows the answer.

import { pressKey } from "../../src/report/page/script/actions.js";
import { Player } from "../../src/report/page/script/player.js";
import { searchesView, solutionView } from "../../src/report/page/script/views.js";
import { comparisonTable } from "./comparison.ts";
import { byId, element, say } from "./dom.ts";
import type { Engine } from "./engine.ts";
import { Game } from "./game.ts";
import { type TextEditor, problemItem } from "./problems.ts";
import type { Answer, Introduction, Problem, Progress, Question, Said, Transcript } from "./protocol.ts";
import { gameKey, saveGame, savedGame } from "./saved-games.ts";
import type { Settings, Tab } from "./settings.ts";
import { isAbout } from "./storage.ts";

const TICK_MS = 200;

function fillWith(place: HTMLElement, transcript?: Transcript | null): void {
  const pieces = transcript?.pieces.map(([tone, text]) => element("span", tone, text)) ?? [];
  if (transcript?.isCut) pieces.push(element("span", "unsure", "\n… There is no room here for the rest, which the command prints."));
  place.replaceChildren(...pieces);
}

export class Results {
  readonly player = new Player();
  private readonly output = byId("output", HTMLElement);
  private readonly status = byId("status", HTMLElement);
  private readonly button = byId("run", HTMLButtonElement);
  private readonly faults = byId("faults", HTMLElement);
  private game?: Game;
  private progress?: Progress & { began: number; timer: number };
  /** The question in hand, if it has something to give when it is stopped. */
  private stoppable?: Question;
  private verdict: Said = ["plain", ""];
  private asked?: { text: string; tab: Tab; editor?: TextEditor };

  constructor(private readonly engine: Engine, private readonly settings: Settings, private readonly onGameSaved: () => void) {
    engine.onProgress = (progress) => this.progress && Object.assign(this.progress, progress);
    // It does what it says, and the second half of a double click does not take that back.
    this.button.addEventListener("click", ({ detail }) => detail < 2 && (this.button.textContent === "Stop" ? this.interrupt() : this.runAgain()));
    // The lanes take the height that is left, whatever stands above them.
    const layout = new ResizeObserver(() => {
      const [results, player] = [byId("results", HTMLElement), byId("player", HTMLElement)];
      player.style.setProperty("--above-lanes", `${player.getBoundingClientRect().top - results.getBoundingClientRect().top + results.scrollTop}px`);
    });
    for (const id of ["options", "outcome", "player"]) layout.observe(byId(id, HTMLElement));
    // Another tab may have the same game open, and a move here must not take back what was played there.
    addEventListener("storage", (event) => this.asked?.tab === "play" && isAbout(event, gameKey(this.asked.text)) && this.runAgain());
  }

  get hasErrors(): boolean {
    return this.faults.querySelector(".error") !== null;
  }

  /** Leaves nothing of another puzzle on show. */
  clear(): void {
    this.show({});
  }

  private runAgain(): void {
    if (this.asked) void this.run(this.asked.text, this.asked.tab, this.asked.editor);
  }

  /** `editor` holds the text, unless the page is only a game. */
  async run(text: string, tab: Tab, editor?: TextEditor): Promise<void> {
    this.end();
    if (tab !== this.asked?.tab) this.clear();
    this.asked = { text, tab, editor };
    if (tab === "help") return;
    if (!text.trim()) {
      this.show({ verdict: ["quiet", "Write a puzzle, or choose one from the menu."] });
      return this.showVerdict();
    }
    this.markStale(true);
    const { strategy, course, heuristic, memory } = this.settings.chosen;
    const question = { text, strategies: [strategy], course, heuristic, memory: Number(memory) * 2 ** 20 };
    await this.working(async () => {
      if (tab === "play") return this.play({ ...question, heuristic: "" });
      if (tab === "compare") return this.compare(question);
      if (tab === "solution") return this.solve(question);
      return this.follow(tab === "search" ? "watch" : "trace", question);
    });
  }

  pressKey(event: KeyboardEvent): void {
    if (this.game) this.game.pressKey(event);
    else if (this.player.stage.offsetParent) pressKey(event, this.player.actions);
  }

  private async solve(question: Question): Promise<void> {
    if (question.strategies.includes("auto")) this.stoppable = question;
    const answer = await this.engine.ask("solve", question);
    this.show(answer);
    if (!answer.transcript) return;
    // The answer is not kept waiting for the `expect` lines.
    clearInterval(this.progress?.timer);
    this.showVerdict();
    this.list((await this.engine.ask("test", question)).problems);
  }

  private async follow(how: "watch" | "trace", question: Question): Promise<void> {
    const answer = await this.engine.ask(how, question);
    this.show(answer);
    if (answer.problems.length > 0) return;
    const { transcript } = await this.engine.ask("order", question);
    byId("order", HTMLElement).hidden = !transcript;
    fillWith(byId("order-list", HTMLElement), transcript);
  }

  private list(problems: Problem[]): void {
    this.faults.replaceChildren(...problems.map((problem) => problemItem(problem, this.asked?.editor)));
  }

  /** The lanes are shown at once, then get their totals, and the table of all the strategies comes last. */
  private async compare(question: Question): Promise<void> {
    const watched = await this.engine.ask("watch", { ...question, strategies: this.settings.chosen.lanes });
    this.show(watched);
    if (!watched.data) return;
    const { searches } = watched.data;
    const { totals } = await this.engine.ask("compare", { ...question, strategies: searches.map(({ strategy }) => strategy) });
    for (const search of searches) search.totals = totals?.[search.strategy] ?? null;
    this.player.render();
    const compared = await this.engine.ask("compare", { ...question, strategies: [] });
    if (!compared.table) return this.show(compared);
    fillWith(byId("transcript", HTMLElement), compared.transcript);
    byId("table", HTMLElement).replaceChildren(comparisonTable(compared.table, this.settings.menus));
  }

  private async play(question: Question): Promise<void> {
    const key = gameKey(question.text);
    const answer = await this.engine.ask("begin", { question, tries: savedGame(key) });
    this.show({ ...answer, data: null });
    if (!answer.data || !answer.turn) return;
    byId("player", HTMLElement).hidden = false;
    this.game = new Game(this.engine, this.player, answer.data, answer.turn, (tries) => {
      saveGame(key, tries);
      this.onGameSaved();
    });
  }

  /** With progress and a Stop button. Work that is stopped never resumes, since its engine never replies. */
  private async working(work: () => Promise<void>, doing = "Searching"): Promise<void> {
    const tick = (): void => {
      this.button.textContent = "Stop";
      this.status.ariaLive = "off";
      say(this.status, ["plain", `${doing}: ${this.workDone()}.`]);
    };
    this.progress = { began: performance.now(), generated: 0, proved: [0, 0], timer: window.setInterval(tick, TICK_MS) };
    this.output.ariaBusy = "true";
    this.verdict = ["plain", ""];
    try {
      await work();
    } catch (error) {
      const cause = /call stack|recursion/.test(String(error)) ? "Its expressions nest too deeply for a browser" : `The browser ran out of memory, or the engine has a bug (${error})`;
      this.show({ verdict: ["bad", `${cause}. The \`puzzle\` command may manage it.`] });
    }
    this.settle();
    if (!this.game) this.engine.stop();
  }

  private workDone(): string {
    const { began = 0, generated = 0 } = this.progress ?? {};
    const seconds = `${((performance.now() - began) / 1000).toFixed(1)} s`;
    return generated === 0 ? seconds : `${generated.toLocaleString("en")} nodes generated in ${seconds}`;
  }

  private interrupt(): void {
    const [question, stoppedAt] = [this.stoppable, this.progress?.proved];
    this.verdict = ["unsure", `Stopped after ${this.workDone()}, so the answer is unknown.`];
    this.end();
    if (question) void this.working(async () => this.show(await this.engine.ask("solve", { ...question, stoppedAt })), "Looking for some solution");
  }

  private end(): void {
    this.engine.stop();
    this.game?.close();
    this.game = undefined;
    this.settle();
  }

  private settle(): void {
    clearInterval(this.progress?.timer);
    this.progress = this.stoppable = undefined;
    this.output.ariaBusy = "false";
    this.showVerdict();
  }

  private showVerdict(): void {
    this.button.textContent = "Run";
    this.status.ariaLive = "polite";
    say(this.status, this.verdict);
  }

  private show({ verdict, problems = [], isInvalid, transcript, introduction, data }: Partial<Answer>): void {
    this.verdict = verdict ?? ["plain", ""];
    // The editor lists these too, and the last answer stays while they are mended.
    const areInText = Boolean(isInvalid) && problems.some(({ range }) => range);
    this.list(problems);
    this.faults.classList.toggle("in-text", areInText);
    this.markStale(areInText);
    if (areInText) return;
    byId("table", HTMLElement).replaceChildren();
    byId("order", HTMLElement).hidden = true;
    fillWith(byId("transcript", HTMLElement), transcript);
    this.introduce(introduction);
    this.replay(data);
  }

  /** What is on show answers an earlier question. */
  private markStale(isStale: boolean): void {
    this.output.classList.toggle("stale", isStale);
    this.output.inert = isStale;
  }

  private replay(data?: Data | null): void {
    byId("player", HTMLElement).hidden = !data;
    if (!data) return this.player.jumpTo(0);
    const [solution] = data.solutions;
    // The verdict stands above, so the summary is news only if the replay is cut.
    const view = solution ? solutionView({ ...data, solutions: [solution.isCut ? solution : { ...solution, summary: "" }] }, 0) : searchesView(data, this.asked?.tab === "compare");
    // A path or one search is best seen whole, and anything else from its start.
    const opensAtEnd = solution ? ["maze", "graph"].includes(data.scene.kind) : this.asked?.tab !== "compare";
    this.player.show(view, opensAtEnd ? view.steps : 0);
  }

  private introduce(introduction?: Introduction | null): void {
    const { title, goal = "", sentences = [], rules = [], code = [] } = introduction ?? {};
    const heading = title ? [element("h1", "", title), element("p", "goal", goal), element("p", "quiet", sentences.join(" "))] : [];
    const written = element("details", "", element("summary", "", "Show the rules as they are written"), ...code.map((rule) => element("p", "code", rule)));
    byId("introduction", HTMLElement).replaceChildren(...heading);
    byId("rules", HTMLElement).replaceChildren(...(rules.length ? [element("h2", "", "Rules")] : []), ...rules.map((rule) => element("p", "", rule)), ...(code.length ? [written] : []));
  }
}
