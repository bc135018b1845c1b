// Works the playground as its user does. `playground/build` must have run.

import { pathToFileURL } from "node:url";
import { readFileSync } from "node:fs";
import { deflateSync } from "node:zlib";
import { isFirefox, visit } from "./support.mjs";

export const PLAYGROUND = pathToFileURL("playground.html").href;
export const STAIRS = 'puzzle "Stairs 🪜"\nvar x: 0..3 = 0\nmove climb if x < 3 { x += 1 }\ngoal x == 3';
export const savesFiles = { skip: isFirefox && "Playwright cannot follow a download or a chosen file in Firefox" };

export const PHONE = { viewport: { width: 375, height: 667 }, hasTouch: true };

export const galleryText = (name) => readFileSync(`puzzles/${name}.puzzle`, "utf8");
export const linkToPlay = (text) => `${PLAYGROUND}#play=${deflateSync(text).toString("base64url")}`;

export const hasMade = (page, moves) => shows(page, "#score", new RegExp(`^You: ${moves} `));

export function withPlayground(use, { url = PLAYGROUND, media, device } = {}) {
  return visit(url, async (page) => use(await settled(page)), media, device);
}

/** Once the last question has its answer. */
export async function settled(page) {
  await page.waitForSelector('body:not(.loading) #output[aria-busy="false"]', { state: "attached" });
  return page;
}

export async function choose(page, menu, value) {
  await page.selectOption(menu, value);
  await settled(page);
}

export async function openTab(page, tab) {
  await page.click(`#tab-${tab}`);
  await settled(page);
}

export async function write(page, text) {
  await page.click(".cm-content");
  await page.keyboard.press("Control+a");
  await page.keyboard.press("Backspace");
  await page.keyboard.insertText(text);
}

export async function editorText(page) {
  return (await page.locator(".cm-line").allTextContents()).join("\n");
}

/** It fails if the text does not come. */
export function shows(page, selector, hasText) {
  return page.locator(selector).filter({ hasText }).first().waitFor();
}

export async function downloaded(page, button) {
  const [download] = await Promise.all([page.waitForEvent("download"), page.click(button)]);
  return download;
}

export async function links(page) {
  await page.click("#share");
  await page.waitForSelector("dialog[open]");
  return { edit: await page.inputValue("#link-edit"), play: await page.inputValue("#link-play") };
}
