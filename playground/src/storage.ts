/** JSON under a key. A browser may refuse storage, or have no room left in it. */
class Store {
  constructor(private readonly storage: () => Storage) {}

  get<Value>(key: string): Value | undefined {
    return this.attempt((storage) => JSON.parse(storage.getItem(PREFIX + key) ?? "null") ?? undefined);
  }

  /** Returns whether it was kept. */
  set(key: string, value: unknown): boolean {
    return this.attempt((storage) => (storage.setItem(PREFIX + key, JSON.stringify(value)), true)) ?? false;
  }

  remove(key: string): void {
    this.attempt((storage) => storage.removeItem(PREFIX + key));
  }

  keys(): string[] {
    const all = this.attempt((storage) => Object.keys(storage)) ?? [];
    return all.filter((key) => key.startsWith(PREFIX)).map((key) => key.slice(PREFIX.length));
  }

  private attempt<Result>(use: (storage: Storage) => Result): Result | undefined {
    try {
      return use(this.storage());
    } catch {
      return undefined;
    }
  }
}

/** Other pages of the same host share the storage. */
const PREFIX = "puzzle/";

export const browserStorage = new Store(() => localStorage);
/** For this tab, through a reload. */
export const tabStorage = new Store(() => sessionStorage);
