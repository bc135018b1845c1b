// The modules that `bundle.mjs` makes up.

declare module "built:assets" {
  /** The WebAssembly, gzipped and in Base64. */
  export const wasm: string;
  /** The source of `worker.ts`, bundled. */
  export const worker: string;
  /** By path, such as `river/bridge`. */
  export const gallery: Record<string, string>;
  /** By kind. */
  export const starters: Record<string, string>;
}

declare module "built:engine" {
  export function initSync(options: { module: WebAssembly.Module }): void;
  export class Engine {
    reply(request: string): string;
  }
}
