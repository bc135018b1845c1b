// Loads the pages that `puzzle` writes in a real browser.
// PUZZLE names the binary. BROWSER is `chromium` or `firefox`, and BROWSER_PATH its program if that is not on the PATH.

import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium, firefox } from "playwright-core";

const binary = process.env.PUZZLE ?? "target/debug/puzzle";
const isFirefox = process.env.BROWSER === "firefox";
const lookUp = isFirefox ? "command -v firefox-esr || command -v firefox" : "command -v chromium";
const executablePath = process.env.BROWSER_PATH ?? execFileSync("sh", ["-c", lookUp]).toString().trim();
// From 1.65 on, Playwright sends a command that Firefox ESR does not know, so `package.json` holds it back.
// It also cannot follow a page that Firefox kept alive for Back.
const browser = await (isFirefox
  ? firefox.launch({ executablePath, channel: "moz-firefox", firefoxUserPrefs: { "browser.sessionhistory.max_total_viewers": 0 } })
  : chromium.launch({ executablePath, args: ["--disable-background-networking"] }));
const folder = mkdtempSync(join(tmpdir(), "puzzle-page-"));
after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

/** Writes a page, hands it to `use`, and then checks that it logged nothing and fetched nothing. */
export async function withPage(args, use, media = { "reduced-motion": true }) {
  const file = join(folder, "page.html");
  rmSync(file, { force: true });
  spawnSync(binary, [...args, "--html", file], { stdio: "ignore" });
  const page = await browser.newPage();
  // Firefox cannot be told to pretend a preference, so the page's own question is answered.
  await page.addInitScript(`matchMedia = (query) => ({ matches: ${JSON.stringify(Object.keys(media))}.some((word) => query.includes(word)), addEventListener() {} })`);
  const problems = [];
  page.on("console", (message) => problems.push(message.text()));
  page.on("pageerror", (error) => problems.push(error.message));
  page.on("request", (request) => /^(file|data):/.test(request.url()) || problems.push(request.url()));
  await page.goto(pathToFileURL(file).href);
  try {
    await use(page);
  } finally {
    await page.close();
  }
  assert.deepEqual(problems, []);
}

export function written(name, text) {
  writeFileSync(join(folder, name), text);
  return join(folder, name);
}
