// Each way in which the playground might lose a draft or a game.

/* global StorageManager, window */

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { PLAYGROUND, STAIRS, choose, downloaded, editorText, hasMade, links, openTab, savesFiles, settled, shows, withPlayground, write } from "./playground.mjs";
import { folder, written } from "./support.mjs";

const OWN = "Your puzzles";
const DELETED = "Deleted or overwritten";

const idsUnder = (page, group) => page.locator(`optgroup[label="${group}"] option`).evaluateAll((all) => all.map(({ value }) => value));

/** It opens each. */
async function textsUnder(page, group) {
  const texts = [];
  for (const id of await idsUnder(page, group)) {
    await choose(page, "#menu", id);
    texts.push(await editorText(page));
  }
  return texts;
}

async function reload(page) {
  await page.reload();
  await settled(page);
}

async function anotherTab(page, url = PLAYGROUND) {
  const tab = await page.context().newPage();
  await tab.goto(url);
  return settled(tab);
}

async function press(page, ...keys) {
  for (const key of keys) await page.keyboard.press(key);
}

async function writeAndSolve(page, text) {
  await write(page, text);
  await shows(page, "#transcript", "Stairs");
}

test("Tab indents, so that what is typed next presses no button, and Escape lets it leave", () =>
  withPlayground(async (page) => {
    await write(page, `${STAIRS}\n`);
    await press(page, "Tab", "Space", "#");
    assert.equal(await editorText(page), `${STAIRS}\n     #`);
    await press(page, "Escape", "Tab");
    assert.equal(await page.locator("#tools :focus").count(), 1);
  }));

test("a deleted draft comes back, at once or later, until it is deleted for good", () =>
  withPlayground(async (page) => {
    await write(page, STAIRS);
    await page.click("#delete");
    assert.deepEqual(await idsUnder(page, OWN), []);
    await page.click("#notice >> text=Undo");
    assert.equal(await editorText(page), STAIRS);

    await page.click("#delete");
    await reload(page);
    assert.deepEqual(await textsUnder(page, DELETED), [STAIRS]);
    await page.click("#restore");
    assert.deepEqual(await textsUnder(page, OWN), [STAIRS]);

    await page.click("#delete");
    await textsUnder(page, DELETED);
    page.once("dialog", (dialog) => dialog.accept());
    await page.click("#erase");
    assert.deepEqual([await idsUnder(page, OWN), await idsUnder(page, DELETED)], [[], []]);
  }));

test("a draft that is typed over outlasts a reload, and small edits leave no copies", () =>
  withPlayground(async (page) => {
    await write(page, STAIRS);
    await press(page, "Backspace", "2");
    await write(page, "S -> G");
    await write(page, "S -> G 2");
    await reload(page);
    assert.deepEqual(await textsUnder(page, DELETED), [STAIRS.replace(/3$/, "2")]);
    assert.deepEqual(await textsUnder(page, OWN), ["S -> G 2"]);
  }));

test("a tab that slept through another's edit does not write over it", () =>
  withPlayground(async (page) => {
    await page.addInitScript(`addEventListener("storage", (event) => (event.stopImmediatePropagation(), (window.lastStored = event.newValue)))`);
    await reload(page);
    await write(page, STAIRS);
    const other = await anotherTab(page);
    await other.click(".cm-content");
    await press(other, "Control+End", "#");
    await page.waitForFunction(() => window.lastStored?.includes("3#"));
    await press(page, "Control+End", "Space");
    assert.deepEqual(await textsUnder(page, DELETED), [`${STAIRS}#`]);
  }));

test("someone's faulty game offers no fix, and leaves one's own draft alone", async () => {
  const faulty = "entities farmer, goat\nboat capacity 2\nfarmr rows";
  let shared;
  await withPlayground(async (page) => {
    await write(page, faulty);
    shared = await links(page);
  });
  await withPlayground(async (page) => {
    await writeAndSolve(page, STAIRS);
    await page.goto(shared.play);
    await shows(page, "#faults li", "did you mean farmer?");
    assert.equal(await page.locator("#faults button").count(), 0);
    await page.click("#edit");
    await page.click("#problems >> text=Fix");
    assert.deepEqual(await textsUnder(page, OWN), [faulty.replace("farmr", "farmer"), STAIRS]);
  });
});

test("a game outlasts its tab, and Undo takes back a restart even then", () =>
  withPlayground(async (page) => {
    await write(page, STAIRS);
    const { play } = await links(page);
    const first = await anotherTab(page, play);
    await first.click("#moves button");
    await hasMade(first, 1);
    await first.click("#moves button");
    await hasMade(first, 2);
    await first.close();

    const second = await anotherTab(page, play);
    await hasMade(second, 2);
    await second.click("#game-actions >> text=Restart");
    await shows(second, "#message", "Undo brings back your game of 2 moves");
    await press(second, "r", "1", "r");
    await shows(second, "#message", "Undo brings back your game of 1 move.");
    await second.close();

    const third = await anotherTab(page, play);
    await hasMade(third, 0);
    await press(third, "u", "u", "u", "1");
    await shows(third, "#message", "Solved in 3 moves");
  }));

test("two tabs play one game", () =>
  withPlayground(async (page) => {
    await write(page, STAIRS);
    await openTab(page, "play");
    const other = await anotherTab(page);
    await openTab(other, "play");
    await other.click("#moves button");
    await hasMade(page, 1);
    await page.click("#moves button");
    await hasMade(other, 2);
  }));

test("it asks for lasting storage once there is something to keep", () =>
  withPlayground(async (page) => {
    await page.addInitScript(() => {
      window.timesAsked = 0;
      StorageManager.prototype.persist = async () => ++window.timesAsked < 0;
    });
    await reload(page);
    assert.equal(await page.evaluate("timesAsked"), 0);
    await write(page, STAIRS);
    assert.equal(await page.evaluate("timesAsked"), 1);
    await shows(page, "#tools", /may clear it.*Save all/s);
  }));

test("what the browser has no room for is held, and warned of until it is kept", () =>
  withPlayground(async (page) => {
    await page.evaluate(() => {
      window.setItem = Storage.prototype.setItem;
      Storage.prototype.setItem = () => {
        throw new DOMException("full", "QuotaExceededError");
      };
    });
    await openTab(page, "play");
    await press(page, "1", "3", "Enter");
    await shows(page, "#notice", "keep your game");
    await write(page, STAIRS);
    await page.click("#format");
    await choose(page, "#menu", "gallery/maze");
    await shows(page, "#notice", "Save it as a file");
    assert.equal(await page.evaluate(() => window.dispatchEvent(new Event("beforeunload", { cancelable: true }))), false);

    await page.evaluate(() => void (Storage.prototype.setItem = window.setItem));
    await choose(page, "#menu", "gallery/farmer");
    assert.equal(await page.textContent("#notice"), "");
    await reload(page);
    await hasMade(page, 1);
    assert.match((await textsUnder(page, OWN))[0], /Stairs/);
  }));

test("Save all writes every draft, and another browser opens them", savesFiles, async () => {
  const file = join(folder, "puzzles.json");
  await withPlayground(async (page) => {
    await page.setInputFiles("#file", [written("a.puzzle", STAIRS), written("b.puzzle", Buffer.from([0xff, 0])), written("c.puzzle", "S -> G 1 # \u202e")]);
    await shows(page, "#notice", "b.puzzle is not UTF-8");
    await (await downloaded(page, "#save-all")).saveAs(file);
  });
  const saved = readFileSync(file, "utf8");
  assert.match(saved, /\\u202e/);
  await withPlayground(async (page) => {
    await page.setInputFiles("#file", written("cut.json", saved.slice(0, -9)));
    await shows(page, "#notice", "cut short");
    await page.setInputFiles("#file", file);
    await shows(page, "#tools", "may clear it");
    assert.deepEqual(JSON.parse(readFileSync(await (await downloaded(page, "#save-all")).path(), "utf8")).puzzles.map(({ name, text }) => `${name}: ${text}`).sort(), [`a: ${STAIRS}`, "c: S -> G 1 # \u202e"]);
  });
});

test("the drafts and links of release 0.1.0 open whole", async () => {
  const { text, storage, edit, play } = JSON.parse(readFileSync("tests/browser/stored-by-0.1.0.json", "utf8"));
  await withPlayground(async (page) => {
    await page.evaluate((entries) => Object.assign(window.localStorage, entries), storage);
    const later = await anotherTab(page);
    assert.equal(await editorText(later), text);
    assert.deepEqual(await textsUnder(later, OWN), [text, "S -> G 5"]);
  });
  await withPlayground(async (page) => {
    assert.equal(await editorText(page), text);
    assert.deepEqual([await page.inputValue("#strategy"), await page.inputValue("#course")], ["dfs", "aima4"]);
    await shows(page, "#transcript", "Step 1");
  }, { url: PLAYGROUND + edit });
  await withPlayground((page) => shows(page, "#introduction h1", "Stairs 🪜"), { url: PLAYGROUND + play });
});

// The page is as that release saved it, less its style, its manual and its engine, which are 3 MB and which Open does not read.
test("a game that release 0.1.0 saved or linked to opens whole, and is played in words", savesFiles, async () => {
  const file = "tests/browser/game-saved-by-0.1.0.html";
  const text = JSON.parse(/id="only-game"[^>]*>(.*?)<\/script>/.exec(readFileSync(file, "utf8"))[1]);
  await withPlayground(async (page) => {
    await page.setInputFiles("#file", file);
    await shows(page, "#status", "Solved in 14 moves");
    assert.equal(readFileSync(await (await downloaded(page, "#save")).path(), "utf8"), text);
  });
  await withPlayground(async (page) => {
    await shows(page, "#introduction", "Goal: Every box on a target.");
    await page.keyboard.press("ArrowDown");
    await shows(page, "#message", "A wall is in the way.");
  }, { url: PLAYGROUND + JSON.parse(readFileSync("tests/browser/stored-by-0.1.0.json", "utf8")).sokoban });
});
