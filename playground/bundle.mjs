// Puts the engine, the script, the style, the gallery and the manual into one page. `build` runs it, from the top folder.

import { readFileSync, readdirSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { gzipSync } from "node:zlib";
import { build } from "esbuild";
import { manual } from "./manual.mjs";

const ENGINE = "target/browser/engine";

/** @param {string} path */
const read = (path) => readFileSync(path, "utf8");

/**
 * By path, those at the top first.
 * @param {string} folder
 */
function puzzlesIn(folder) {
  const files = readdirSync(folder, { recursive: true, encoding: "utf8" }).map((file) => file.replaceAll("\\", "/")).filter((file) => file.endsWith(".puzzle"));
  files.sort((one, other) => Number(one.includes("/")) - Number(other.includes("/")) || one.localeCompare(other, "en"));
  return Object.fromEntries(files.map((file) => [file.replace(/\.puzzle$/, ""), read(`${folder}/${file}`)]));
}

/**
 * Returns the script, and then any style.
 * @param {string} entry
 * @param {object} assets
 */
async function bundle(entry, assets = {}) {
  /** @type {import("esbuild").Plugin} */
  const built = {
    name: "built",
    setup({ onResolve, onLoad }) {
      onResolve({ filter: /^built:engine$/ }, () => ({ path: resolve(ENGINE, "puzzle.js") }));
      onResolve({ filter: /^built:assets$/ }, ({ path }) => ({ path, namespace: "built" }));
      onLoad({ filter: /./, namespace: "built" }, () => ({ contents: JSON.stringify(assets), loader: "json" }));
    },
  };
  const { outputFiles } = await build({ entryPoints: [entry], bundle: true, minify: true, target: "es2022", write: false, outdir: ".", plugins: [built] });
  return outputFiles.map(({ text }) => text);
}

const [worker] = await bundle("playground/src/worker.ts");
const wasm = gzipSync(readFileSync(`${ENGINE}/puzzle_bg.wasm`), { level: 9 }).toString("base64");
const [script, style] = await bundle("playground/src/main.ts", { wasm, worker, gallery: puzzlesIn("puzzles"), starters: puzzlesIn("src/cli/starters") });

/** @type {Record<string, string>} */
const parts = { script, style, player: read("src/report/page/player.html"), manual: manual() };
const page = read("playground/src/playground.html").replace(/<!-- (\w+) -->/g, (_, name) => parts[name]);
writeFileSync("playground.html", page);
console.log(`Wrote playground.html (${(page.length / 1e6).toFixed(1)} MB).`);
