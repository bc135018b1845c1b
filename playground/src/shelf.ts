// The puzzles that the menu offers: the user's own drafts, a starter of each kind, and the gallery.

import { gallery, starters } from "built:assets";
import { element, printable } from "./dom.ts";
import { browserStorage, keepWork } from "./storage.ts";

export const FIRST = "gallery/farmer";
/** To type over so little is no loss. */
const LONGEST_WORD = 12;

interface Draft {
  /** Of the file that it came from, without an extension. */
  name: string;
  text: string;
  edited: number;
  /** It stays in the menu, apart, until it is deleted for good. */
  isDeleted?: boolean;
}

export const isDraft = (id: string): boolean => id.startsWith("draft/");

const samples = new Map([
  ...Object.entries(starters).map(([kind, text]) => [`new/${kind}`, text] as const),
  ["new/empty", ""],
  ...Object.entries(gallery).map(([path, text]) => [`gallery/${path}`, text] as const),
]);

const draft = (id: string): Draft | undefined => browserStorage.get<Draft>(id);
const draftIds = (): string[] => browserStorage.keys().filter(isDraft);
const lastPart = (id: string): string => id.slice(id.lastIndexOf("/") + 1);

export const isDeleted = (id: string): boolean => draft(id)?.isDeleted === true;

export function textOf(id: string): string | undefined {
  return samples.get(id) ?? draft(id)?.text;
}

/** Enough of the language to put a label on a text. */
export function titleOf(text: string): string | undefined {
  const title = /^[ \t]*puzzle[ \t:=]+"((?:[^"\\\n]|\\.)+)"/im.exec(text)?.[1];
  return title && printable(title);
}

export function fileNameOf(id: string): string {
  const words = titleOf(textOf(id) ?? "")?.toLowerCase().match(/[\p{L}\p{N}]+/gu);
  return (isDraft(id) ? draft(id)?.name : lastPart(id)) || words?.join("-").slice(0, 60) || "untitled";
}

function create(text: string, name: string, isDeleted?: boolean): string {
  const id = `draft/${Date.now()}-${Math.random().toString(36).slice(2)}`;
  keepWork(id, { name, text, edited: Date.now(), isDeleted } satisfies Draft);
  return id;
}

const find = (text: string): string | undefined => [...samples.keys(), ...draftIds()].find((id) => textOf(id) === text);

/** Whether one edit takes away most of a text, as typing over a selection of it all does. */
function removesMost(before: string, after: string): boolean {
  const shorter = Math.min(before.length, after.length);
  let [head, tail] = [0, 0];
  while (head < shorter && before[head] === after[head]) head++;
  while (head + tail < shorter && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  return before.length - head - tail > Math.max(before.length / 2, LONGEST_WORD);
}

/** Takes an edit from `before` to `text`. An edit of a sample is a new draft. Returns the draft's id. */
export function keep(id: string, before: string, text: string): string {
  const stored = draft(id);
  if (!stored) return create(text, "");
  keepWork(id, { name: stored.name, text, edited: Date.now() } satisfies Draft);
  // The editor's undo ends with the page, and knows nothing of what another tab wrote while this one slept.
  const isOverwritten = stored.text !== before || removesMost(before, text);
  if (isOverwritten && !find(stored.text)) create(stored.text, stored.name, true);
  return id;
}

/** For a text from a file or a link. Returns its id, which is an old one if the text is already here. */
export function add(text: string, name = ""): string {
  const id = find(text) ?? create(text, name);
  if (isDeleted(id)) markDeleted(id, false);
  return id;
}

export function markDeleted(id: string, isDeleted: boolean): void {
  const stored = draft(id);
  if (stored) keepWork(id, { ...stored, isDeleted } satisfies Draft);
}

export function erase(id: string): void {
  browserStorage.remove(id);
}

/** The latest first. */
export function drafts(): (Draft & { id: string })[] {
  const all = draftIds().flatMap((id) => {
    const found = draft(id);
    return found ? [{ id, ...found }] : [];
  });
  return all.sort((one, other) => other.edited - one.edited);
}

const nameOf = ({ name, text }: Draft): string => titleOf(text)?.slice(0, 60) ?? (printable(name) || "Untitled");

/** Among drafts of one name, the line of this one that the fewest of the others have. One with no name has its first line. */
function whatSetsApart(own: Draft, all: Draft[]): string {
  const MOST_LINES = 300;
  const linesOf = ({ text }: Draft): string[] => text.split("\n", MOST_LINES).map((line) => line.trim()).filter(Boolean);
  const others = all.filter((other) => other !== own && nameOf(other) === nameOf(own)).map((other) => new Set(linesOf(other)));
  if (others.length === 0 && nameOf(own) !== "Untitled") return "";
  const sharers = (line: string): number => others.filter((lines) => lines.has(line)).length;
  const [line = ""] = linesOf(own).sort((one, other) => sharers(one) - sharers(other));
  const hasNoOwnLine = others.length > 0 && sharers(line) === others.length;
  return hasNoOwnLine ? `${own.text.trim().split("\n").length} lines` : printable(line.slice(0, 48));
}

export function menu(): HTMLOptGroupElement[] {
  const when = new Intl.DateTimeFormat(undefined, { dateStyle: "short", timeStyle: "medium" });
  const groups = new Map<string, HTMLOptionElement[]>();
  const offer = (group: string, label: string, id: string): unknown => groups.set(group, [...(groups.get(group) ?? []), new Option(label, id)]);
  const all = drafts();
  const own = all.map((found) => ({ ...found, label: [nameOf(found), whatSetsApart(found, all), when.format(found.edited)].filter(Boolean).join(" · ") }));
  for (const { id, label, isDeleted } of own) if (!isDeleted) offer("Your puzzles", label, id);
  for (const id of samples.keys()) {
    const [source, folder, file] = id.split("/");
    if (source === "new") offer("New", `New ${folder} puzzle`, id);
    else offer(file ? `Examples: ${folder}` : "Examples", lastPart(id), id);
  }
  for (const { id, label, isDeleted } of own) if (isDeleted) offer("Deleted or overwritten", label, id);
  return [...groups].map(([label, options]) => Object.assign(element("optgroup", "", ...options), { label }));
}
