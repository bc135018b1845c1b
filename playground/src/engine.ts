import * as assets from "built:assets";
import { namedIn } from "./beside.ts";
import { fromBase64, streamOf } from "./bytes.ts";
import type { Progress, Requests, WorkerMessage } from "./protocol.ts";

const workerUrl = URL.createObjectURL(new Blob([assets.worker], { type: "text/javascript" }));

export async function compileEngine(): Promise<WebAssembly.Module> {
  const bytes = streamOf(fromBase64(assets.wasm)).pipeThrough(new DecompressionStream("gzip"));
  return WebAssembly.compile(await new Response(bytes).arrayBuffer());
}

/** The engine, in a worker that starts when it is first asked. Replies come in the order of their requests. */
export class Engine {
  onProgress: (progress: Progress) => void = () => {};
  private worker?: Worker;
  private waiting: { resolve: (reply: string) => void; reject: (error: Error) => void }[] = [];

  constructor(private readonly module: WebAssembly.Module) {}

  get isBusy(): boolean {
    return this.waiting.length > 0;
  }

  async ask<Name extends keyof Requests>(ask: Name, fields: Requests[Name][0]): Promise<Requests[Name][1]> {
    this.worker ??= this.start();
    const { text, question }: { text?: string; question?: { text: string } } = fields as object;
    const files = namedIn(text ?? question?.text ?? "");
    // Half of a surrogate pair is no text to Rust.
    this.worker.postMessage(JSON.stringify({ ask, ...fields, files }, (_, value) => (typeof value === "string" ? value.toWellFormed() : value)));
    return JSON.parse(await new Promise<string>((resolve, reject) => this.waiting.push({ resolve, reject })));
  }

  /** Ends its work and frees its memory. What it was asked is never answered. */
  stop(): void {
    if (this.worker) this.worker.onmessage = null;
    this.worker?.terminate();
    this.worker = undefined;
    this.waiting = [];
  }

  private start(): Worker {
    const worker = new Worker(workerUrl);
    worker.onmessage = ({ data }: MessageEvent<WorkerMessage>) => {
      if ("generated" in data) this.onProgress(data);
      else if ("reply" in data) this.waiting.shift()?.resolve(data.reply);
      else this.crash(data.crash);
    };
    worker.onerror = ({ message }) => this.crash(message);
    worker.postMessage(this.module);
    return worker;
  }

  private crash(why: string): void {
    for (const { reject } of this.waiting) reject(new Error(why));
    this.stop();
  }
}
