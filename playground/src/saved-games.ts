// The browser keeps a game for each text that has been played.

import type { Try } from "./protocol.ts";
import { browserStorage, keepWork } from "./storage.ts";

export const isGame = (key: string): boolean => key.startsWith("game/");

/** The text itself would take room from the drafts. This is its length and its FNV-1a hash. */
export function gameKey(text: string): string {
  let hash = 0x811c9dc5;
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193);
  return `game/${text.length}-${hash >>> 0}`;
}

export const savedGame = (key: string): Try[] => browserStorage.get<Try[]>(key) ?? [];

export function saveGame(key: string, tries: Try[]): void {
  if (tries.some(({ moves }) => moves.length > 0)) keepWork(key, tries);
  else browserStorage.remove(key);
}
