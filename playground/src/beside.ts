// The files that lie beside the puzzle, for its `from` to read. They last as long as the tab.

const texts = new Map<string, string>();

export function putBeside(name: string, text: string): void {
  texts.set(name.normalize(), text);
}

/** By the path that a puzzle gives each. A browser knows no folders, so only the last part counts. */
export function namedIn(puzzle: string): Record<string, string> {
  return Object.fromEntries(pathsIn(puzzle).flatMap((path) => {
    const text = texts.get(lastPart(path));
    return text === undefined ? [] : [[path, text]];
  }));
}

export const isNamedIn = (puzzle: string, name: string): boolean => pathsIn(puzzle).map(lastPart).includes(name.normalize());

const lastPart = (path: string): string => path.slice(path.lastIndexOf("/") + 1);

function pathsIn(puzzle: string): string[] {
  return [...puzzle.normalize().matchAll(/\bfrom[ \t:=]*"([^"\\\n]+)"/gi)].map(([, path]) => path);
}
