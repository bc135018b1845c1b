// A real browser, for the pages that `puzzle` writes, the playground and VS Code.
// PUZZLE names the binary. BROWSER is `chromium` or `firefox`, and BROWSER_PATH its program if that is not on the PATH.

import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { after } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium, firefox } from "playwright-core";

export const binary = resolve(process.env.PUZZLE ?? "target/debug/puzzle");
export const isFirefox = process.env.BROWSER === "firefox";
const lookUp = isFirefox ? "command -v firefox-esr || command -v firefox" : "command -v chromium";
const executablePath = process.env.BROWSER_PATH ?? execFileSync("sh", ["-c", lookUp]).toString().trim();
// From 1.65 on, Playwright sends a command that Firefox ESR does not know, so `package.json` holds it back.
// It also cannot follow a page that Firefox kept alive for Back.
export const browser = await (isFirefox
  ? firefox.launch({ executablePath, channel: "moz-firefox", firefoxUserPrefs: { "browser.sessionhistory.max_total_viewers": 0 } })
  : chromium.launch({ executablePath, args: ["--disable-background-networking"] }));
export const folder = mkdtempSync(join(tmpdir(), "puzzle-page-"));
after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

/** For a long test of the engine, which is the same in any browser. */
export const onceOnly = { skip: isFirefox && "Chromium runs it" };

export const gallery = readdirSync("puzzles", { recursive: true }).filter((file) => file.endsWith(".puzzle")).map((file) => file.replace(/\.puzzle$/, "")).sort();

/** Opens an address, hands the page to `use`, and then checks that it logged nothing and fetched nothing else. */
export async function visit(url, use, media = { "reduced-motion": true }, device = {}) {
  const context = await browser.newContext(device);
  const page = await context.newPage();
  // Firefox cannot be told to pretend a preference, so the page's own question is answered.
  await page.addInitScript(`matchMedia = (query) => ({ matches: ${JSON.stringify(Object.keys(media))}.some((word) => query.includes(word)), addEventListener() {}, removeEventListener() {} })`);
  const problems = [];
  page.on("console", (message) => problems.push(message.text()));
  page.on("pageerror", (error) => problems.push(error.message));
  page.on("request", (request) => /^(file|data|blob):/.test(request.url()) || request.url().split("#")[0] === url.split("#")[0] || problems.push(request.url()));
  await page.goto(url);
  try {
    await use(page);
  } finally {
    await context.close();
  }
  assert.deepEqual(problems, []);
}

/** Visits the page that a command writes. */
export function withPage(args, use, media) {
  const file = join(folder, "page.html");
  rmSync(file, { force: true });
  spawnSync(binary, [...args, "--html", file], { stdio: "ignore" });
  return visit(pathToFileURL(file).href, use, media);
}

export function written(name, text) {
  writeFileSync(join(folder, name), text);
  return join(folder, name);
}
