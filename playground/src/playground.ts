// The page as a whole: which puzzle is open, and what its buttons do.

import { releaseControlsAfterPointing } from "../../src/report/page/script/actions.js";
import { Theme } from "../../src/report/page/script/theme.js";
import { button, byId, say } from "./dom.ts";
import { Editor } from "./editor.ts";
import { Engine } from "./engine.ts";
import { backupOf, download, gameIn, isPuzzleFile, puzzlesIn } from "./files.ts";
import { followedLink } from "./link.ts";
import type { Menus } from "./protocol.ts";
import { Results } from "./results.ts";
import { isGame } from "./saved-games.ts";
import { Settings } from "./settings.ts";
import { share } from "./sharing.ts";
import * as shelf from "./shelf.ts";
import { browserStorage } from "./storage.ts";

/** What would go with the page. */
function risk(): string {
  const unkept = browserStorage.unkeptKeys();
  if (unkept.some(shelf.isDraft)) return "This browser has no room or no permission to keep your work. Save it as a file.";
  if (unkept.some(isGame)) return "This browser has no room or no permission to keep your game, so it ends with this tab.";
  return "";
}

function notify(text = ""): void {
  say(byId("notice", HTMLElement), ["unsure", `${text} ${risk()}`.trim()]);
}

export class Playground {
  private readonly menu = byId("menu", HTMLSelectElement);
  private readonly editor: Editor;
  private readonly settings: Settings;
  private readonly results: Results;
  /** On the shelf. */
  private id = shelf.FIRST;
  /** Its text, when this page last read it from the shelf or put it there. */
  private shelved = "";
  /** The puzzle, while the page is only a game. */
  private game: string | null = null;

  constructor(private readonly module: WebAssembly.Module, menus: Menus) {
    this.settings = new Settings(menus, () => {
      this.remember();
      this.run();
    });
    this.editor = new Editor(module, {
      onEdit: (text) => this.keep(text),
      onReading: ({ heuristics }) => this.settings.offerHeuristics(heuristics),
      onPause: () => this.run(),
    });
    this.results = new Results(new Engine(module), this.settings, notify);
    this.bindButtons();
    this.bindWindow();
  }

  /** Opens what the page itself holds, or else its link, or else what was open last. */
  async start(): Promise<void> {
    const own = gameIn();
    byId("edit", HTMLElement).hidden = own !== null;
    if (own !== null) return this.playOnly(own);
    const link = await followedLink().catch(() => null);
    if (link?.purpose === "play") return this.playOnly(link.text);
    if (link) this.settings.adopt(link.settings);
    const known = [history.state?.id, browserStorage.get<string>("open")].find((id) => id && shelf.textOf(id) !== undefined);
    if (!link && history.state?.id === known) this.settings.set({ heuristic: history.state?.heuristic ?? "" });
    this.open(link ? shelf.add(link.text) : (known ?? shelf.FIRST));
    if (link === null) notify("That link is cut short, damaged or too large, so its puzzle could not be opened. Ask for it again, or for the file.");
  }

  private playOnly(text: string): void {
    this.game = text;
    notify();
    document.body.classList.add("only-game");
    document.title = shelf.titleOf(text) ?? "A puzzle";
    this.results.clear();
    this.run();
  }

  private open(id: string): void {
    this.game = null;
    document.body.classList.remove("only-game");
    this.shelved = shelf.textOf(id) ?? "";
    this.editor.open(this.shelved);
    this.moveTo(id);
    this.results.clear();
    this.run();
  }

  /** A heuristic belongs to its own puzzle. */
  private openAnother(id: string): void {
    this.settings.set({ heuristic: "" });
    history.pushState(null, "");
    this.open(id);
  }

  private keep(text: string): void {
    this.moveTo(shelf.keep(this.id, this.shelved, text));
    this.shelved = text;
  }

  private moveTo(id: string): void {
    this.id = id;
    this.remember();
    browserStorage.set("open", id);
    notify();
    this.showMenu();
  }

  /** For a reload and for Back, which are to show this puzzle as it is now and not a link's, with its own heuristic. */
  private remember(): void {
    const state = { id: this.id, heuristic: this.settings.chosen.heuristic };
    if (JSON.stringify(history.state) !== JSON.stringify(state)) history.replaceState(state, "", location.href.split("#")[0]);
  }

  private showMenu(): void {
    this.menu.replaceChildren(...shelf.menu());
    this.menu.value = this.id;
    const isDeleted = shelf.isDeleted(this.id);
    const isOwn = shelf.isDraft(this.id) && !isDeleted;
    for (const id of ["save-all", "delete"]) byId(id, HTMLElement).hidden = !isOwn;
    for (const id of ["restore", "erase"]) byId(id, HTMLElement).hidden = !isDeleted;
    byId("keeping", HTMLElement).textContent = isOwn ? "Only this browser has it, and may clear it." : "";
    document.title = `${shelf.titleOf(this.editor.text) ?? shelf.fileNameOf(this.id)} · puzzle`;
  }

  private run(): void {
    if (this.game === null) void this.results.run(this.editor.text, this.settings.chosen.tab, this.editor.asItIs());
    else void this.results.run(this.game, "play");
  }

  private save(): void {
    download(`${shelf.fileNameOf(this.id)}.puzzle`, "application/octet-stream", this.editor.text);
  }

  /** One that cannot be read keeps no other from opening. */
  private async openFiles(files: File[]): Promise<void> {
    const engine = new Engine(this.module);
    const ids = [];
    const failures = [];
    const texts = [this.editor.text];
    for (const file of [...files.filter(isPuzzleFile), ...files.filter((file) => !isPuzzleFile(file))]) {
      try {
        const puzzles = await puzzlesIn(file, texts, engine);
        texts.push(...puzzles.map(({ text }) => text));
        ids.push(...puzzles.map(({ name, text }) => shelf.add(text, name)));
      } catch (error) {
        failures.push(`${error instanceof Error ? error.message : error}.`);
      }
    }
    engine.stop();
    if (ids.length > 0) this.openAnother(ids[0]);
    else if (failures.length < files.length) this.readAgain();
    notify(failures.join(" "));
  }

  private readAgain(): void {
    this.editor.checkAgain();
    this.results.clear();
    this.run();
  }

  private delete(): void {
    const { id } = this;
    shelf.markDeleted(id, true);
    this.openAnother(shelf.FIRST);
    notify("Deleted. It is still at the end of the menu.");
    const undo = button("", "Undo", () => {
      shelf.markDeleted(id, false);
      this.openAnother(id);
    });
    byId("notice", HTMLElement).append(undo);
  }

  private bindButtons(): void {
    const { settings, editor } = this;
    const picker = byId("file", HTMLInputElement);
    const theme = new Theme((isDark) => {
      settings.set({ isDark });
      this.results.player.repaint();
    }, settings.chosen.isDark);
    const clicks: Record<string, () => unknown> = {
      open: () => picker.click(),
      save: () => this.save(),
      share: () => share(editor.text, shelf.fileNameOf(this.id), settings.shared(), editor.hasErrors || this.results.hasErrors),
      format: async () => notify((await editor.format()) ? "" : "It can be formatted once its errors are mended."),
      widen: () => settings.set({ hidesEditor: !settings.chosen.hidesEditor }),
      theme: () => theme.switch(),
      edit: () => {
        // Any other tab would give the answer away.
        settings.set({ tab: "play", hidesEditor: false });
        this.openAnother(shelf.add(this.game ?? ""));
      },
      "save-all": () => download("puzzles.json", "application/json", backupOf(shelf.drafts().filter(({ isDeleted }) => !isDeleted))),
      delete: () => this.delete(),
      restore: () => {
        shelf.markDeleted(this.id, false);
        this.showMenu();
      },
      erase: () => {
        if (!confirm("Delete this puzzle for good? That cannot be undone.")) return;
        shelf.erase(this.id);
        this.openAnother(shelf.FIRST);
      },
    };
    for (const [id, act] of Object.entries(clicks)) byId(id, HTMLElement).addEventListener("click", act);
    this.menu.addEventListener("change", () => this.openAnother(this.menu.value));
    picker.addEventListener("change", () => {
      void this.openFiles([...(picker.files ?? [])]);
      picker.value = "";
    });
  }

  private bindWindow(): void {
    releaseControlsAfterPointing();
    addEventListener("popstate", () => this.start());
    addEventListener("beforeunload", (event) => risk() && event.preventDefault());
    // Another tab may have the same draft open.
    addEventListener("storage", () => {
      if (this.game !== null) return;
      const text = shelf.textOf(this.id);
      // If it was deleted there, it stays open here, and the next edit keeps it again.
      if (text === undefined) return;
      this.shelved = text;
      this.editor.follow(text);
      this.showMenu();
    });
    addEventListener("dragover", (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault());
    addEventListener("drop", (event) => {
      const files = [...(event.dataTransfer?.files ?? [])];
      if (files.length === 0) return;
      event.preventDefault();
      event.stopPropagation();
      if (this.game === null) void this.openFiles(files);
    }, { capture: true });
    addEventListener("keydown", (event) => {
      const isCommand = (event.ctrlKey || event.metaKey) && this.game === null;
      if (isCommand && event.key === "s") {
        event.preventDefault();
        this.save();
      } else if (isCommand && event.key === "Enter") {
        this.run();
      } else if (event.target instanceof Element && !event.target.closest("#editor, dialog, select, input:not([type])")) {
        this.results.pressKey(event);
      }
    });
  }
}
