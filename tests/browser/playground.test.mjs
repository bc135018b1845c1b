// Writing, solving, keeping and sharing in the playground.

/* global document, innerWidth */

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { PLAYGROUND, STAIRS, choose, downloaded, editorText, links, openTab, savesFiles, settled, shows, withPlayground, write } from "./playground.mjs";
import { binary, folder, gallery, onceOnly, written } from "./support.mjs";

const ENDLESS = "var x: 0..2 ^ 50 = 0\nvar y: 0..2 ^ 50 = 0\nmove a { x += 1 }\nmove b { y += 1 }\ngoal x * x == 2 * y * y and x > 0";

const printed = (...args) => spawnSync(binary, args, { encoding: "utf8" }).stdout;

test("it opens on the farmer, solved", () =>
  withPlayground(async (page) => {
    assert.equal(await page.textContent("#status"), "Solved in 7 crossings, the fewest possible.");
    assert.equal(await page.locator("[data-name]").count(), 4);
    await shows(page, ".token-keyword", "eats");
  }));

for (const strategy of ["auto", "bfs"]) {
  test(`with ${strategy} it says what the command says, of the whole gallery`, onceOnly, () =>
    withPlayground(async (page) => {
      await choose(page, "#strategy", strategy);
      for (const name of gallery) {
        await choose(page, "#menu", `gallery/${name}`);
        assert.equal(await page.textContent("#transcript"), printed("run", `puzzles/${name}.puzzle`, `--${strategy}`), name);
      }
    }));
}

test("a course and a heuristic reach the trace, the search and the comparison", () =>
  withPlayground(async (page) => {
    await choose(page, "#menu", "gallery/graph/reopen");
    await choose(page, "#strategy", "astar");
    await choose(page, "#course", "cs188");
    await openTab(page, "trace");
    const command = ["run", "puzzles/graph/reopen.puzzle", "--astar", "--course", "cs188", "--trace", "--order"];
    assert.equal(await page.textContent("#transcript"), printed(...command));
    await choose(page, "#heuristic", "zero");
    assert.equal(await page.textContent("#transcript"), printed(...command, "--heuristic", "zero"));
    await openTab(page, "search");
    assert.match(await page.textContent("#note"), /^A\* search \(--prune closed/);

    await openTab(page, "compare");
    const { rows } = JSON.parse(printed("compare", "puzzles/graph/reopen.puzzle", "--course", "cs188", "--heuristic", "zero", "--json"));
    assert.deepEqual(await page.locator("#table td:nth-child(5)").allTextContents(), rows.map(({ stats }) => String(stats.expanded)));
    await page.check('#lanes [value="dfs"]');
    await shows(page, ".lanes h2", "Depth-first");
    assert.equal(await page.locator(".lanes section").count(), 3);
  }));

test("a mistake is underlined where it is, and its fix leads to a solution", () =>
  withPlayground(async (page) => {
    await write(page, '\ufeffpuzzle "🐐 é"\nentities farmer, goat\nboat capacity 2\nfarmr rows');
    await shows(page, "#problems li", /Line 4.*did you mean farmer\?/);
    assert.equal(await page.textContent(".cm-lintRange-error"), "farmr");
    await page.click("#widen");
    await shows(page, "#faults li", "did you mean farmer?");
    await page.click("#widen");
    await page.click("#problems >> text=Fix");
    await shows(page, "#status", "Solved in 1 crossing");
    assert.match(await editorText(page), /\nfarmer rows$/);
  }));

test("a pasted drawing is made a maze, and an expectation that fails is told", () =>
  withPlayground(async (page) => {
    await write(page, "S.#\n#.E\n");
    await page.click("#problems >> text=Fix");
    await shows(page, "#status", "Solved in 3 steps");
    await write(page, `${STAIRS}\nexpect steps 3\nexpect states 5`);
    await shows(page, "#faults", /^Line 6expect states 5 does not hold: it is 4, not 5$/);
  }));

test("Tab completes a name, and Enter only ends the line", () =>
  withPlayground(async (page) => {
    await write(page, "entities ferryman, goat\nboat capacity 2\n");
    await shows(page, ".token-variable", "ferryman");
    await page.keyboard.type("fer");
    await shows(page, ".cm-tooltip-autocomplete", "ferryman");
    await page.waitForTimeout(200);
    await page.keyboard.press("Tab");
    await page.keyboard.type(" row");
    await shows(page, ".cm-tooltip-autocomplete", "rows");
    await page.waitForTimeout(200);
    await page.keyboard.press("Enter");
    assert.match(await editorText(page), /\nferryman row\n$/);
  }));

test("a fault that only the search meets is told, with the way to it", () =>
  withPlayground(async (page) => {
    await write(page, "var x: 0..2 = 0\nmove up { x += 1 }\ngoal x == 5");
    await shows(page, "#faults li", /Line 2.*after 2 moves: up; up/);
    await openTab(page, "play");
    await shows(page, "#message", "a fault on line 2");
  }));

test("a long search shows its progress, leaves the page alive, and stops", () =>
  withPlayground(async (page) => {
    await choose(page, "#memory", "2048");
    await write(page, ENDLESS);
    await shows(page, "#status", /^Searching: [\d,]+ nodes generated/);
    await page.click("#theme");
    assert.equal(await page.getAttribute("html", "class"), "dark");
    await page.click("#run:text('Stop')");
    await shows(page, "#status", /^Stopped by an interruption, so the answer is unknown. No solution has fewer than [\d,]+ moves/);
    await page.selectOption("#memory", "64");
    await shows(page, "#status", "Stopped by the limit on memory");
    await choose(page, "#menu", "gallery/farmer");
    assert.match(await page.textContent("#status"), /^Solved in 7/);
  }));

test("Stop gives some solution to replay, and a bound on the best", () =>
  withPlayground(async (page) => {
    await choose(page, "#memory", "2048");
    await write(page, "var x[i in 1..12]: 0..99 = 0\nmove up(i in 1..12) if x[i] < 99 and sum(x) < 999 { x[i] += 1 }\ngoal sum(i in 1..12: i * x[i]) >= 2000");
    await shows(page, "#status", /^Searching: [\d,]+ nodes generated/);
    await page.click("#run:text('Stop')");
    await shows(page, "#status", /^Stopped by an interruption, with a solution of \d+ moves; none has fewer than \d+\./);
    assert.ok(await page.isVisible("#player"));
  }));

test("a state or a solution that is too large to show is cut, and says so", () =>
  withPlayground(async (page) => {
    await write(page, "var t[1..10000]: 0..3 = 0\nmove m { t[1] = 1 }\ngoal t[1] == 1");
    await shows(page, ".table", "10000 values");
    await write(page, "var x: 0..20000 = 0\nmove up if x < 20000 { x += 1 }\ngoal x == 20000");
    await shows(page, "#note", "the first 10,000 are shown");
    assert.match(await page.textContent("#transcript"), /no room here for the rest/);
  }));

test("a reload, an example and a link lose nothing", () =>
  withPlayground(async (page) => {
    const { edit: farmer } = await links(page);
    await page.keyboard.press("Escape");
    await choose(page, "#strategy", "dfs");
    await write(page, STAIRS);
    await page.reload();
    await settled(page);
    assert.equal(await editorText(page), STAIRS);
    assert.equal(await page.inputValue("#strategy"), "dfs");

    const draft = await page.inputValue("#menu");
    await choose(page, "#menu", "gallery/maze");
    await write(page, "S -> G 5");
    await page.goto(farmer);
    await shows(page, "#status", "Solved in 7 crossings");
    assert.equal(await page.locator('optgroup[label="Your puzzles"] option').count(), 2);
    await choose(page, "#menu", draft);
    assert.equal(await editorText(page), STAIRS);
  }));

test("from a static host, a link opens the puzzle to edit or to play", async () => {
  const host = createServer((_, response) => response.setHeader("content-type", "text/html").end(readFileSync("playground.html")));
  await new Promise((listening) => host.listen(0, "127.0.0.1", listening));
  host.unref();
  const url = `http://127.0.0.1:${host.address().port}/`;
  let shared;
  await withPlayground(async (page) => {
    await write(page, STAIRS);
    await choose(page, "#strategy", "iddfs");
    shared = await links(page);
  }, { url });
  await withPlayground(async (page) => {
    assert.equal(await editorText(page), STAIRS);
    assert.match(await page.textContent("#transcript"), /Iterative deepening/);
  }, { url: shared.edit });
  await withPlayground(async (page) => {
    assert.deepEqual([await page.isVisible("#editor"), await page.isVisible("#notice")], [false, false]);
    for (let step = 0; step < 3; step++) await page.keyboard.press("1");
    await shows(page, "#message", "the best possible!");
    await page.click("#edit");
    assert.equal(await editorText(page), STAIRS);
    await page.evaluate("history.back()");
    await page.waitForSelector("#editor", { state: "hidden" });
  }, { url: shared.play });
  await withPlayground((page) => shows(page, "#notice", "cut short"), { url: shared.play.slice(0, -4) });
  host.close();
});

test("a shared puzzle's text stays text", async () => {
  const hostile = `</script><img src=x onerror=alert(1)> <!-- '`;
  let shared;
  await withPlayground(async (page) => {
    await write(page, `puzzle "${hostile}"\nS -> "${hostile}" 1, "${hostile}" -> G 1`);
    shared = await links(page);
  });
  await withPlayground(async (page) => {
    for (const tab of ["search", "trace", "compare", "play"]) {
      await openTab(page, tab);
      assert.equal(await page.locator("img:not(.cm-widgetBuffer)").count(), 0);
    }
    assert.equal(await page.textContent("#introduction h1"), hostile);
    assert.equal(await page.textContent("#moves button"), hostile);
  }, { url: shared.edit });
});

test("a character that turns the text around it is shown as a mark", () =>
  withPlayground(async (page) => {
    await write(page, 'puzzle "a\u202eb"\nS -> "c\u202e\u009bd" 1, "c\u202e\u009bd" -> G 1');
    await shows(page, "#status", "Solved");
    for (const tab of ["solution", "search", "trace", "play"]) {
      await openTab(page, tab);
      assert.doesNotMatch(`${await page.title()} ${await page.textContent("header")} ${await page.textContent("#results")}`, /[\u202e\u009b]/, tab);
    }
    await page.click("#moves button");
    await shows(page, "#score", "You: 1 step");
    await page.keyboard.press("u");
    await shows(page, "#moves button", "c\ufffd\ufffdd");
  }));

test("a saved game is only the game", savesFiles, async () => {
  const file = join(folder, "game.html");
  await withPlayground(async (page) => {
    await write(page, STAIRS.replace("Stairs", "</script><!--<script>"));
    await links(page);
    await (await downloaded(page, "#save-game")).saveAs(file);
  });
  await withPlayground(async (page) => {
    assert.equal(await page.textContent("#introduction h1"), "</script><!--<script> 🪜");
    assert.deepEqual(await page.locator("header button:visible, nav button:visible").allTextContents(), ["◐"]);
    await page.click("#moves button");
    await shows(page, "#score", "You: 1 move");
  }, { url: pathToFileURL(file).href });
  await withPlayground(async (page) => {
    await page.setInputFiles("#file", file);
    await shows(page, "#status", "Solved in 3 moves");
  });
});

test("files open as people save them, and are saved again", savesFiles, () =>
  withPlayground(async (page) => {
    await page.setInputFiles("#file", written("stairs.puzzle", Buffer.from(`\ufeff${STAIRS.replaceAll("\n", "\r\n")}`, "utf16le")));
    await shows(page, "#status", "Solved in 3 moves");
    const saved = await downloaded(page, "#save");
    assert.equal(saved.suggestedFilename(), "stairs.puzzle");
    assert.equal(readFileSync(await saved.path(), "utf8"), STAIRS);
    await page.setInputFiles("#file", written("drawing.txt", "S.#\n#.E\n"));
    await shows(page, "#status", "Solved in 3 steps");
    await page.setInputFiles("#file", written("picture.puzzle", Buffer.from([0x89, 0x50, 0, 0xff])));
    await shows(page, "#notice", "picture.puzzle is not UTF-8 text");
  }));

test("a file that the puzzle names lies beside it, whichever comes first", savesFiles, () =>
  withPlayground(async (page) => {
    await write(page, 'edges from "roads.csv" two-way\nstart A\ngoal C');
    await shows(page, "#problems", "no file called roads.csv");
    await page.setInputFiles("#file", written("roads.csv", "from,to,km\nA,B,4\nC,B,3\n"));
    await shows(page, "#status", "at a cost of 7");
    await page.setInputFiles("#file", [written("levels.txt", "; 1\nS.E\n\n; 2\nS..E\n"), written("second.puzzle", 'maze from "data/levels.txt"\nlevel 2')]);
    await shows(page, "#status", "Solved in 3 steps");
    await page.setInputFiles("#file", written("small.dot", "digraph { S -> G [weight=9] }"));
    await shows(page, "#status", "at a cost of 9");
  }));

test("a game with several starts goes on to the next", () =>
  withPlayground(async (page) => {
    await write(page, 'maze """\nS..E.S\n"""\nstart any of "S"');
    await shows(page, "#status", "2 steps from (0, 5)");
    await openTab(page, "play");
    await shows(page, "#message", "start 1 of 2");
    await page.click("#game-actions button:text('Restart')");
    await shows(page, "#message", "start 2 of 2");
    await page.keyboard.press("ArrowLeft");
    await page.keyboard.press("ArrowLeft");
    await shows(page, "#message", "the best possible");
  }));

test("no tab scrolls sideways on a phone, and every link in Help leads somewhere", () =>
  withPlayground(async (page) => {
    await page.setViewportSize({ width: 360, height: 640 });
    for (const tab of ["solution", "search", "trace", "compare", "play", "help"]) {
      await openTab(page, tab);
      assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth), tab);
    }
    const dead = await page.locator("#manual a").evaluateAll((all) => all.map(({ hash }) => hash).filter((hash) => !document.getElementById(hash.slice(1))));
    assert.deepEqual(dead, []);
    await page.click("#manual a");
    assert.equal(page.url(), PLAYGROUND);
  }));
