import { element } from "./dom.ts";
import type { Engine } from "./engine.ts";
import { MOST_BYTES } from "./link.ts";

/** The page as it was loaded, before any script had changed it. */
const pristine = document.documentElement.cloneNode(true) as HTMLElement;

export function download(name: string, type: string, text: string): void {
  const href = URL.createObjectURL(new Blob([text], { type }));
  Object.assign(element("a", ""), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** This page, with a puzzle that makes it only a game. */
export function gamePage(text: string): string {
  const page = pristine.cloneNode(true) as HTMLElement;
  page.querySelector("#only-game")?.replaceChildren(JSON.stringify(text).replaceAll("<", "\\u003c"));
  return `<!doctype html>\n${page.outerHTML}`;
}

export function gameIn(page: ParentNode = pristine): string | null {
  const game: unknown = JSON.parse(page.querySelector("#only-game")?.textContent ?? "null");
  return typeof game === "string" ? game : null;
}

/** As the command has it, any file but a puzzle or a saved game is the drawing of a maze. */
export async function puzzleIn(file: File, engine: Engine): Promise<{ name: string; text: string }> {
  if (file.size > MOST_BYTES) throw new Error(`\`${file.name}\` is past the playground's limit of ${MOST_BYTES >> 20} MiB`);
  const name = file.name.replace(/(\.puzzle)?\.\w*$/i, "");
  if (/\.html?$/i.test(file.name)) {
    const game = gameIn(new DOMParser().parseFromString(await file.text(), "text/html"));
    if (game === null) throw new Error(`\`${file.name}\` is a web page, and no saved game`);
    return { name, text: game };
  }
  const { text, problems = [] } = await engine.ask("decode", { name: file.name, bytes: [...new Uint8Array(await file.arrayBuffer())] });
  if (text === undefined) throw new Error(problems.map(({ message, help }) => [message, help].filter(Boolean).join("; ")).join(". "));
  // A text editor may have added `.txt` to the name.
  if (/\.puzzle(\.txt)?$/i.test(file.name)) return { name, text };
  return { name, text: `maze """\n${text.replace(/\n$/, "")}\n"""\n` };
}
