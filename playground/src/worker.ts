// Runs the engine. Its first message is the compiled WebAssembly, and each later one a request.

import { Engine, initSync } from "built:engine";
import type { WorkerMessage } from "./protocol.ts";

const PROGRESS_INTERVAL_MS = 100;

const send = (message: WorkerMessage): void => postMessage(message);
let engine: Engine;
let lastProgress = 0;

function reportProgress(generated: number, cost: number, steps: number): void {
  if (performance.now() - lastProgress < PROGRESS_INTERVAL_MS) return;
  lastProgress = performance.now();
  send({ generated, proved: [cost, steps] });
}

Object.assign(globalThis, { reportProgress });

addEventListener("message", ({ data }: MessageEvent<WebAssembly.Module | string>) => {
  try {
    if (typeof data === "string") {
      lastProgress = performance.now();
      send({ reply: engine.reply(data) });
    } else {
      initSync({ module: data });
      engine = new Engine();
    }
  } catch (error) {
    send({ crash: String(error) });
  }
});
