/** JSON under a key. What the browser refuses, for want of room or permission, is held for as long as the page lasts. */
class Store {
  private readonly unkept = new Map<string, string>();

  constructor(private readonly storage: () => Storage) {}

  get<Value>(key: string): Value | undefined {
    try {
      return JSON.parse(this.unkept.get(key) ?? this.storage().getItem(PREFIX + key) ?? "null") ?? undefined;
    } catch {
      return undefined;
    }
  }

  set(key: string, value: unknown): void {
    this.unkept.set(key, JSON.stringify(value));
    this.flush();
  }

  remove(key: string): void {
    this.unkept.delete(key);
    this.attempt((storage) => storage.removeItem(PREFIX + key));
    this.flush();
  }

  keys(): string[] {
    const stored = this.attempt((storage) => Object.keys(storage)) ?? [];
    return [...new Set([...stored.filter((key) => key.startsWith(PREFIX)).map((key) => key.slice(PREFIX.length)), ...this.unkeptKeys()])];
  }

  unkeptKeys(): string[] {
    return [...this.unkept.keys()];
  }

  /** What was refused before may have room now. */
  private flush(): void {
    for (const [key, json] of this.unkept) {
      this.attempt((storage) => {
        storage.setItem(PREFIX + key, json);
        this.unkept.delete(key);
      });
    }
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

export const isAbout = (event: StorageEvent, key: string): boolean => event.key === PREFIX + key;

let hasAsked = false;

/** For what a user has made. Some browsers ask their user before they agree to keep it for good, so that is not asked for sooner. */
export function keepWork(key: string, value: unknown): void {
  browserStorage.set(key, value);
  if (!hasAsked) navigator.storage?.persist?.().catch(() => {});
  hasAsked = true;
}
