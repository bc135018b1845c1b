// Loads the pages that `puzzle run --html` writes in a real browser.
// PUZZLE names the binary, and CHROMIUM the browser if it is not on the PATH.

import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

const binary = process.env.PUZZLE ?? "target/debug/puzzle";
const executablePath = process.env.CHROMIUM ?? execFileSync("sh", ["-c", "command -v chromium"]).toString().trim();
const browser = await chromium.launch({ executablePath, args: ["--disable-background-networking"] });
const folder = mkdtempSync(join(tmpdir(), "puzzle-page-"));
after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

/** Writes a page, hands it to `use`, and then checks that it logged nothing and fetched nothing. */
async function withPage(args, use, options = { reducedMotion: "reduce" }) {
  const file = join(folder, "page.html");
  rmSync(file, { force: true });
  spawnSync(binary, ["run", ...args, "--html", file], { stdio: "ignore" });
  const page = await browser.newPage(options);
  const problems = [];
  page.on("console", (message) => problems.push(message.text()));
  page.on("pageerror", (error) => problems.push(error.message));
  page.on("request", (request) => /^(file|data):/.test(request.url()) || problems.push(request.url()));
  await page.goto(pathToFileURL(file).href);
  await use(page);
  await page.close();
  assert.deepEqual(problems, []);
}

function written(name, text) {
  writeFileSync(join(folder, name), text);
  return join(folder, name);
}

const gallery = { farmer: 7, "river/missionaries": 11, "river/couples-island": 16, "river/farmer-korean": 7, "river/similar-loads": 13,
  "maze/keys": 48, "maze/fences": 15, "maze/portals": 8, "maze/swamp": 9, "custom/tiles": 21, "custom/lights": 5, "graph/exam": 3,
  "grid/sokoban": 14, "grid/robots": 8, "grid/hammer": 10, "grid/eight": 26 };

for (const [name, steps] of Object.entries(gallery)) {
  test(`${name} steps through its solution and its search`, () =>
    withPage([`puzzles/${name}.puzzle`], async (page) => {
      for (let step = 0; step < steps + 1; step++) await page.keyboard.press("ArrowRight");
      assert.equal(await page.textContent("#position"), `${steps} / ${steps}`);
      await page.click("#show-search");
      await page.click("#forward");
      assert.match(await page.textContent("#position"), /^1 \//);
      await page.keyboard.press("End");
      assert.match(await page.textContent("#position"), /^(\d+) \/ \1$/);
    }));
}

test("the banks follow the scrubber, and each solution can be chosen", () =>
  withPage(["puzzles/farmer.puzzle", "--all", "--backtrack"], async (page) => {
    const farBank = () => page.locator(".bank").last().locator("small").allTextContents();
    await page.fill("#scrub", "3");
    assert.deepEqual(await farBank(), ["farmer", "cabbage", "goat"]);
    await page.selectOption("#solutions", { index: 1 });
    await page.fill("#scrub", "3");
    assert.deepEqual(await farBank(), ["farmer", "goat", "wolf"]);
  }));

test("playing carries passengers over and runs to the end", () =>
  withPage(["puzzles/farmer.puzzle"], async (page) => {
    await page.keyboard.press("Space");
    await page.waitForSelector(".boat .figure");
    await page.selectOption("#speed", "16");
    await page.waitForSelector("#play:not(.playing)");
    assert.equal(await page.textContent("#position"), "7 / 7");
  }, {}));

test("markup in a title or an icon stays text", () => {
  const hostile = `</script><img src=x onerror=alert(1)> & <!-- '`;
  const file = written("hostile.puzzle", `puzzle "${hostile}"\nentities a(icon: "${hostile}")\nboat capacity 1\na rows`);
  return withPage([file], async (page) => {
    assert.equal(await page.textContent("h1"), hostile);
    assert.equal(await page.textContent(".figure b"), hostile);
    await page.click("#show-search");
    assert.equal(await page.locator("img").count(), 0);
  });
});

test("a graph's path lights up step by step, with its running cost", () =>
  withPage(["puzzles/graph/romania.puzzle"], async (page) => {
    const lit = (part) => page.locator(`.graph .${part}.solution > title`).allTextContents();
    assert.equal(await page.locator(".graph .node").count(), 20);
    assert.deepEqual([await lit("node"), await lit("edge")], [["Arad"], []]);
    await page.fill("#scrub", "2");
    assert.deepEqual(await lit("edge"), ["Arad – Sibiu: 140", "Sibiu – Rimnicu Vilcea: 80"]);
    assert.equal(await page.textContent(".node.current > title"), "Rimnicu Vilcea");
    assert.equal(await page.textContent("#caption"), "Sibiu → Rimnicu Vilcea costs 80, for a total of 220");
    await page.click("#last");
    assert.equal((await lit("edge")).length, 4);

    const fill = () => page.locator(".node.current .box").evaluate((box) => box.computedStyleMap().get("fill").toString());
    assert.equal(await fill(), "rgb(226, 246, 233)");
    await page.click("#theme");
    assert.equal(await fill(), "rgb(23, 54, 38)");
    await page.click("#show-search");
    assert.equal(await page.locator(".tree svg").count(), 1);
  }));

test("markup in a node's name stays text", () => {
  const name = "</script><img src=x> & '\uffff";
  return withPage([written("names.puzzle", `S -> "${name}" 0.1, "${name}" -> G 0.2`)], async (page) => {
    await page.keyboard.press("End");
    assert.equal(await page.locator(".graph .node.solution").count(), 3);
    assert.equal(await page.textContent("#caption"), `${name} → G costs 0.2, for a total of 0.3`);
    assert.equal(await page.locator("img").count(), 0);
  });
});

test("a graph that is cut says so, and its path runs on", () => {
  const edges = Array.from({ length: 400 }, (_, node) => `${node} -> ${node + 1}`);
  return withPage([written("chain.puzzle", `${edges.join("\n")}\nstart 0\ngoal 400`)], async (page) => {
    await page.keyboard.press("End");
    assert.match(await page.textContent("#note"), /cut at 300 nodes/);
    assert.equal(await page.locator(".graph .edge.solution").count(), 299);
  });
});

test("a piece slides from cell to cell, and what is not drawn is in the caption", () =>
  withPage(["puzzles/grid/hammer.puzzle"], async (page) => {
    const picture = () => page.locator("canvas").evaluate((canvas) => canvas.toDataURL());
    const atStart = await picture();
    await page.fill("#scrub", "8");
    assert.notEqual(await picture(), atStart);
    assert.equal(await page.textContent("#caption"), "smash(right) · spare = 0");
    const moved = await page.evaluate(`motions([[1, "$"], [5, "$"], [0, "@"]], [[2, "$"], [5, "$"], [1, "@"]])`);
    assert.deepEqual(moved, [{ text: "$", from: 5, to: 5 }, { text: "$", from: 1, to: 2 }, { text: "@", from: 0, to: 1 }]);
  }));

test("an unsolvable puzzle opens on its search", () =>
  withPage(["puzzles/river/missionaries.puzzle", "--set", "n=4"], async (page) => {
    assert.match(await page.textContent("header"), /unsolvable/);
    assert.equal(await page.getAttribute("#show-search", "aria-pressed"), "true");
  }));

test("a phone in the dark needs no sideways scrolling", () =>
  withPage(["puzzles/river/couples-island.puzzle"], async (page) => {
    assert.equal(await page.getAttribute("html", "class"), "dark");
    assert.equal(await page.evaluate("document.documentElement.scrollWidth"), 360);
  }, { viewport: { width: 360, height: 700 }, colorScheme: "dark" }));

test("a 500 by 500 maze replays its whole search", () => {
  const rows = Array.from({ length: 500 }, () => ".".repeat(500));
  return withPage([written("field.txt", rows.join("\n")), "--start", "0,0", "--goal", "-1,-1"], async (page) => {
    await page.keyboard.press("v");
    await page.keyboard.press("End");
    assert.equal(await page.textContent("#position"), "250000 / 250000");
  });
});
