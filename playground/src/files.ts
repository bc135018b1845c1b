import { element } from "./dom.ts";
import { isNamedIn, putBeside } from "./beside.ts";
import type { Engine } from "./engine.ts";
import { MOST_BYTES } from "./link.ts";

/** The page as it was loaded, before any script had changed it. */
const pristine = document.documentElement.cloneNode(true) as HTMLElement;

export function download(name: string, type: string, text: string): void {
  const href = URL.createObjectURL(new Blob([text], { type }));
  Object.assign(element("a", ""), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export interface NamedText {
  name: string;
  text: string;
}

/** With an escape for each control character, and for what could end a script. */
function encode(value: unknown): string {
  return JSON.stringify(value).replace(/[<\p{Cc}\p{Bidi_Control}]/gu, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

export function backupOf(puzzles: NamedText[]): string {
  return encode({ puzzles: puzzles.map(({ name, text }) => ({ name, text })) });
}

/** A maze may be kept as JSON too, but it does not begin so. */
async function backupIn(file: File): Promise<NamedText[] | undefined> {
  if (!/^\s*\{\s*"puzzles"/.test(await file.slice(0, 100).text())) return undefined;
  const { puzzles } = await new Response(file).json().catch(() => ({}));
  const isWhole = Array.isArray(puzzles) && puzzles.every((puzzle) => typeof puzzle?.name === "string" && typeof puzzle.text === "string");
  if (!isWhole) throw new Error(`\`${file.name}\` is cut short or damaged`);
  return puzzles;
}

/** This page, with a puzzle that makes it only a game. */
export function gamePage(text: string): string {
  const page = pristine.cloneNode(true) as HTMLElement;
  page.querySelector("#only-game")?.replaceChildren(encode(text));
  return `<!doctype html>\n${page.outerHTML}`;
}

export function gameIn(page: ParentNode = pristine): string | null {
  const game: unknown = JSON.parse(page.querySelector("#only-game")?.textContent ?? "null");
  return typeof game === "string" ? game : null;
}

// A text editor may have added `.txt` to the name.
export const isPuzzleFile = (file: File): boolean => /\.puzzle(\.txt)?$/i.test(file.name);

/** As the command has it, a file that is no puzzle, saved game or graph is the drawing of a maze. One that a puzzle names is only its data. */
async function puzzleIn(file: File, puzzles: string[], engine: Engine): Promise<NamedText | undefined> {
  const isPage = /\.html?$/i.test(file.name);
  // A saved game holds the whole playground, and its puzzle with escapes.
  if (file.size > (isPage ? 16 : 1) * MOST_BYTES) throw new Error(`\`${file.name}\` is past the playground's limit of ${MOST_BYTES >> 20} MiB`);
  const name = file.name.replace(/(\.puzzle)?\.\w*$/i, "");
  if (isPage) {
    const game = gameIn(new DOMParser().parseFromString(await file.text(), "text/html"));
    if (game === null) throw new Error(`\`${file.name}\` is a web page, and no saved game`);
    return { name, text: game };
  }
  const { text, isPuzzle, problems = [] } = await engine.ask("decode", { name: file.name, bytes: [...new Uint8Array(await file.arrayBuffer())] });
  if (text === undefined) throw new Error(problems.map(({ message, help }) => [message, help].filter(Boolean).join("; ")).join(". "));
  if (isPuzzleFile(file)) return { name, text };
  putBeside(file.name, text);
  if (puzzles.some((puzzle) => isNamedIn(puzzle, file.name))) return undefined;
  if (/\.(gr|col|dimacs|dot|gv)$/i.test(file.name)) return { name, text: `edges from ${JSON.stringify(file.name)}\n` };
  return { name, text: isPuzzle ? text : `maze """\n${text.replace(/\n$/, "")}\n"""\n` };
}

/** `puzzles` are the texts that may name it. */
export async function puzzlesIn(file: File, puzzles: string[], engine: Engine): Promise<NamedText[]> {
  return (await backupIn(file)) ?? [await puzzleIn(file, puzzles, engine)].filter((puzzle) => puzzle !== undefined);
}
