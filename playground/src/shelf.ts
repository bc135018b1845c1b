// The puzzles that the menu offers: the user's own drafts, a starter of each kind, and the gallery.

import { gallery, starters } from "built:assets";
import { element } from "./dom.ts";
import { browserStorage } from "./storage.ts";

export const FIRST = "gallery/farmer";

interface Draft {
  /** Of the file that it came from, without an extension. */
  name: string;
  text: string;
  edited: number;
}

/** Those that the browser would not keep. They last as long as the page does. */
const unkept = new Map<string, Draft>();

export const isDraft = (id: string): boolean => id.startsWith("draft/");
export const hasUnkeptDrafts = (): boolean => unkept.size > 0;

const samples = new Map([
  ...Object.entries(starters).map(([kind, text]) => [`new/${kind}`, text] as const),
  ["new/empty", ""],
  ...Object.entries(gallery).map(([path, text]) => [`gallery/${path}`, text] as const),
]);

const draft = (id: string): Draft | undefined => unkept.get(id) ?? browserStorage.get<Draft>(id);
const draftIds = (): string[] => [...new Set([...browserStorage.keys().filter(isDraft), ...unkept.keys()])];
const lastPart = (id: string): string => id.slice(id.lastIndexOf("/") + 1);

export function textOf(id: string): string | undefined {
  return samples.get(id) ?? draft(id)?.text;
}

/** Enough of the language to put a label on a text. */
export function titleOf(text: string): string | undefined {
  return /^[ \t]*puzzle[ \t:=]+"((?:[^"\\\n]|\\.)+)"/im.exec(text)?.[1];
}

export function fileNameOf(id: string): string {
  const words = titleOf(textOf(id) ?? "")?.toLowerCase().match(/[\p{L}\p{N}]+/gu);
  return (isDraft(id) ? draft(id)?.name : lastPart(id)) || words?.join("-").slice(0, 60) || "untitled";
}

/** An edit of a sample is a new draft. Returns the draft's id. */
export function keep(id: string, text: string, name = draft(id)?.name ?? ""): string {
  const own = isDraft(id) ? id : `draft/${Date.now()}-${Math.random().toString(36).slice(2)}`;
  const edited = { name, text, edited: Date.now() };
  if (browserStorage.set(own, edited)) unkept.delete(own);
  else unkept.set(own, edited);
  return own;
}

/** For a text from a file or a link. Returns its id, which is an old one if the text is already here. */
export function add(text: string, name = ""): string {
  return [...samples.keys(), ...draftIds()].find((id) => textOf(id) === text) ?? keep("", text, name);
}

export function discard(id: string): void {
  unkept.delete(id);
  browserStorage.remove(id);
}

export function menu(): HTMLOptGroupElement[] {
  const when = new Intl.DateTimeFormat(undefined, { dateStyle: "short", timeStyle: "short" });
  const drafts = draftIds().flatMap((id) => {
    const found = draft(id);
    return found ? [{ id, ...found }] : [];
  });
  drafts.sort((one, other) => other.edited - one.edited);
  const groups = new Map<string, HTMLOptionElement[]>();
  const offer = (group: string, label: string, id: string): unknown => groups.set(group, [...(groups.get(group) ?? []), new Option(label, id)]);
  for (const { id, name, text, edited } of drafts) offer("Your puzzles", `${titleOf(text)?.slice(0, 60) ?? (name || "Untitled")} · ${when.format(edited)}`, id);
  for (const id of samples.keys()) {
    const [source, folder, file] = id.split("/");
    if (source === "new") offer("New", `New ${folder} puzzle`, id);
    else offer(file ? `Examples: ${folder}` : "Examples", lastPart(id), id);
  }
  return [...groups].map(([label, options]) => Object.assign(element("optgroup", "", ...options), { label }));
}
