// The playground's editor and tabs, as an author moves among them.

/* global innerHeight */

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { test } from "node:test";
import { STAIRS, choose, editorText, openTab, savesFiles, settled, shows, withPlayground, write } from "./playground.mjs";
import { binary, written } from "./support.mjs";

const LAPTOP = { device: { viewport: { width: 1366, height: 768 } } };

test("Back and Forward give each puzzle its own heuristic", () =>
  withPlayground(async (page) => {
    await choose(page, "#menu", "gallery/graph/reopen");
    await choose(page, "#heuristic", "timid");
    await choose(page, "#menu", "gallery/grid/eight");
    await choose(page, "#heuristic", "misplaced");
    for (const [way, title, heuristic] of [["back", "Admissible", "timid"], ["back", "Wolf", ""], ["forward", "Admissible", "timid"]]) {
      await page.evaluate(`history.${way}()`);
      await shows(page, "#transcript", title);
      await page.waitForFunction((wanted) => globalThis.heuristic.value === wanted, heuristic);
    }
  }));

test("every tab that meets a fault tells of it", () =>
  withPlayground(async (page) => {
    await write(page, "var x: 0..2 = 0\nmove up { x += 1 }\ngoal x == 5");
    for (const tab of ["search", "trace", "compare"]) {
      await openTab(page, tab);
      await shows(page, "#faults li", /Line 2.*after 2 moves: up; up/);
    }
  }));

test("a double click on Run runs", () =>
  withPlayground(async (page) => {
    await page.dblclick("#run");
    await settled(page);
    assert.match(await page.textContent("#status"), /^Solved in 7/);
  }));

test("Help keeps its place, through another tab and a reload", () =>
  withPlayground(async (page) => {
    const place = () => page.locator("#manual").evaluate(({ scrollTop }) => scrollTop);
    await openTab(page, "help");
    await page.locator("#manual").evaluate((manual) => new Promise((scrolled) => {
      manual.addEventListener("scroll", scrolled);
      manual.scrollTop = 3000;
    }));
    await openTab(page, "solution");
    await openTab(page, "help");
    assert.equal(await place(), 3000);
    await page.reload();
    await settled(page);
    assert.equal(await place(), 3000);
  }));

test("an empty puzzle has no errors yet", () =>
  withPlayground(async (page) => {
    await choose(page, "#menu", "new/empty");
    await shows(page, "#status", "Write a puzzle");
    await write(page, " \n");
    await page.waitForTimeout(600);
    assert.equal(await page.locator(".problems li").count(), 0);
  }));

test("the order of expansion stands above the search and the trace", () =>
  withPlayground(async (page) => {
    await choose(page, "#menu", "gallery/graph/romania");
    await choose(page, "#strategy", "astar");
    for (const tab of ["search", "trace"]) {
      await openTab(page, tab);
      assert.equal(await page.innerText("#order-list"), "Order: Arad, Sibiu, Rimnicu Vilcea, Fagaras, Pitesti\n");
      assert.ok((await page.locator("#order").boundingBox()).y < 300);
    }
  }, LAPTOP));

test("drafts of one name are told apart by a line of their own", () =>
  withPlayground(async (page) => {
    for (const text of [STAIRS, STAIRS.replace("== 3", "== 2"), "S -> G 5", "S -> G 6"]) {
      await choose(page, "#menu", "new/empty");
      await write(page, text);
    }
    const labels = await page.locator('optgroup[label="Your puzzles"] option').allTextContents();
    assert.deepEqual(labels.map((label) => label.split(" · ").slice(0, 2).join(": ")), ["Untitled: S -> G 6", "Untitled: S -> G 5", "Stairs 🪜: goal x == 2", "Stairs 🪜: goal x == 3"]);
  }));

test("a file is read by what it holds, whatever its name", savesFiles, () =>
  withPlayground(async (page) => {
    for (const [name, text] of [["stairs.txt", STAIRS], ["roads.TXT", "S -> A 1\nA -> G 2"], ["river", "entities 2 men\nboat capacity 2\nmen row"], ["walk.md", 'maze """\nS.E\n"""']]) {
      await page.setInputFiles("#file", written(name, text));
      await shows(page, ".cm-line", text.split("\n")[0]);
      assert.equal(await editorText(page), text);
    }
  }));

test("the keys work after a control has been clicked", () =>
  withPlayground(async (page) => {
    await page.click("#tab-search");
    await settled(page);
    await page.click("#first");
    await page.keyboard.press("Space");
    await page.waitForSelector("#play.playing");
  }));

test("a lane that a puzzle refuses leaves the comparison standing", () =>
  withPlayground(async (page) => {
    await choose(page, "#menu", "gallery/custom/knapsack");
    await openTab(page, "compare");
    assert.deepEqual(await page.locator(".lanes h2").allTextContents(), ["Breadth-first search"]);
    await shows(page, "#table", "115");
  }));

test("the lanes have the command's counts, and their controls are on a laptop's screen", () =>
  withPlayground(async (page) => {
    for (const name of ["maze/swamp", "graph/romania", "farmer"]) {
      await choose(page, "#menu", `gallery/${name}`);
      await openTab(page, "compare");
      for (const strategy of ["iddfs", "ucs"]) {
        await page.check(`#lanes [value="${strategy}"]`);
        await settled(page);
      }
      const { rows } = JSON.parse(spawnSync(binary, ["compare", `puzzles/${name}.puzzle`, "--json"], { encoding: "utf8" }).stdout);
      const table = await page.locator("#table tr + tr").evaluateAll((all) => all.map((row) => [...row.children].slice(3, 6).map((cell) => cell.textContent)));
      assert.deepEqual(table, rows.map(({ stats }) => [stats.generated, stats.expanded, stats.peak_frontier].map((count) => count.toLocaleString("en"))), name);

      await page.click("#last");
      const watched = ["bfs", "iddfs", "ucs", "astar"].map((strategy) => rows.find((row) => row.strategy === strategy).stats);
      const totals = await page.locator(".totals > span:not(.answer) b").allTextContents();
      assert.deepEqual(totals, watched.flatMap(({ expanded, generated }) => [expanded, expanded, generated].map((count) => count.toLocaleString("en"))), name);
      assert.ok(await page.locator("#controls").evaluate((controls) => controls.getBoundingClientRect().bottom + controls.closest("#results").scrollTop <= innerHeight), name);
    }
  }, LAPTOP));
