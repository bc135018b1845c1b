// What the page does.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { binary, folder, withPage, written } from "./support.mjs";

const gallery = { farmer: 7, "river/missionaries": 11, "river/couples-island": 16, "river/farmer-korean": 7, "river/similar-loads": 13,
  "maze/keys": 48, "maze/fences": 15, "maze/portals": 8, "maze/swamp": 9, "custom/tiles": 21, "custom/lights": 5, "graph/exam": 3,
  "grid/sokoban": 14, "grid/robots": 8, "grid/hammer": 10, "grid/eight": 26 };

for (const [name, steps] of Object.entries(gallery)) {
  test(`${name} steps through its solution and its search`, () =>
    withPage(["run", `puzzles/${name}.puzzle`], async (page) => {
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
  withPage(["run", "puzzles/farmer.puzzle", "--all", "--backtrack"], async (page) => {
    const farBank = () => page.locator(".bank").first().locator("[data-name] small").allTextContents();
    await page.fill("#scrub", "3");
    assert.deepEqual(await farBank(), ["farmer", "cabbage", "goat"]);
    await page.selectOption("#solutions", { index: 1 });
    await page.fill("#scrub", "3");
    assert.deepEqual(await farBank(), ["farmer", "goat", "wolf"]);
  }));

test("playing carries passengers over and runs to the end", () =>
  withPage(["run", "puzzles/farmer.puzzle"], async (page) => {
    await page.keyboard.press("Space");
    await page.waitForSelector(".boat .figure");
    await page.selectOption("#speed", "16");
    await page.waitForSelector("#play:not(.playing)");
    assert.equal(await page.textContent("#position"), "7 / 7");
  }, {}));

test("markup in a title or an icon stays text", () => {
  const hostile = `</script><img src=x onerror=alert(1)> & <!-- '`;
  const file = written("hostile.puzzle", `puzzle "${hostile}"\nentities a(icon: "${hostile}")\nboat capacity 1\na rows`);
  return withPage(["run", file], async (page) => {
    assert.equal(await page.textContent("h1"), hostile);
    assert.equal(await page.textContent("[data-name] b"), hostile);
    await page.click("#show-search");
    assert.equal(await page.locator("img").count(), 0);
  });
});

test("a graph's path lights up step by step, with its running cost", () =>
  withPage(["run", "puzzles/graph/romania.puzzle"], async (page) => {
    const lit = (part) => page.locator(`.graph .${part}.solution > title`).allTextContents();
    assert.equal(await page.locator(".graph .node").count(), 20);
    assert.deepEqual([await lit("node"), await lit("edge")], [["Arad"], []]);
    await page.fill("#scrub", "2");
    assert.deepEqual(await lit("edge"), ["Arad – Sibiu: 140", "Sibiu – Rimnicu Vilcea: 80"]);
    assert.equal(await page.textContent(".node.current > title"), "Rimnicu Vilcea");
    assert.equal(await page.textContent("#caption"), "Sibiu → Rimnicu Vilcea · costs 80, for a total of 220");
    await page.click("#last");
    assert.equal((await lit("edge")).length, 4);

    const fill = () => page.locator(".node.current .box").evaluate((box) => box.ownerDocument.defaultView.getComputedStyle(box).fill);
    assert.equal(await fill(), "rgb(226, 246, 233)");
    await page.click("#theme");
    assert.equal(await fill(), "rgb(23, 54, 38)");
    await page.click("#show-search");
    assert.equal(await page.locator(".tree svg").count(), 1);
  }));

test("markup in a node's name stays text", () => {
  const name = "</script><img src=x> & '\uffff";
  return withPage(["run", written("names.puzzle", `S -> "${name}" 0.1, "${name}" -> G 0.2`)], async (page) => {
    await page.keyboard.press("End");
    assert.equal(await page.locator(".graph .node.solution").count(), 3);
    assert.equal(await page.textContent("#caption"), `${name} → G · costs 0.2, for a total of 0.3`);
    assert.equal(await page.locator("img").count(), 0);
  });
});

test("a graph that is cut says so, and its path runs on", () => {
  const edges = Array.from({ length: 400 }, (_, node) => `${node} -> ${node + 1}`);
  return withPage(["run", written("chain.puzzle", `${edges.join("\n")}\nstart 0\ngoal 400`)], async (page) => {
    await page.keyboard.press("End");
    assert.match(await page.textContent("#note"), /cut at 300 nodes/);
    assert.equal(await page.locator(".graph .edge.solution").count(), 299);
  });
});

test("a piece slides from cell to cell, and what is not drawn is in the caption", () =>
  withPage(["run", "puzzles/grid/hammer.puzzle"], async (page) => {
    const picture = () => page.locator("canvas").evaluate((canvas) => canvas.toDataURL());
    const atStart = await picture();
    await page.fill("#scrub", "8");
    assert.notEqual(await picture(), atStart);
    assert.equal(await page.textContent("#caption"), "smash(right) · spare = 0");
  }));

test("an unsolvable puzzle opens on the end of its search, and says why", () =>
  withPage(["run", "puzzles/river/missionaries.puzzle", "--set", "n=4"], async (page) => {
    assert.match(await page.textContent("header"), /unsolvable/);
    assert.match(await page.textContent("#caption"), /The frontier is empty/);
    assert.match(await page.textContent("#explanation"), /solvable in 9 crossings with boat capacity 3/);
  }));

test("a search that was stopped shows the part that was searched", () =>
  withPage(["run", "puzzles/farmer.puzzle", "--max-states", "5"], async (page) => {
    assert.deepEqual(await page.locator(".node:not(.future) .badge").allTextContents(), ["#0", "#1", "#2", "#3", "#4", "#5"]);
    assert.match(await page.textContent("#note"), /stopped here/);
  }));

test("it follows a preference for the dark", () =>
  withPage(["run", "puzzles/farmer.puzzle"], async (page) => assert.equal(await page.getAttribute("html", "class"), "dark"), { dark: true }));

test("it gives the rules, the goal, the attributes and the running cost", () =>
  withPage(["run", "puzzles/river/bridge.puzzle"], async (page) => {
    assert.deepEqual(await page.locator("#rules details p").allTextContents(), ["param minutes = [1, 2, 5, 10]", "param width = 2", "cost max(time)"]);
    assert.match(await page.textContent("header"), /Bring everyone to the side called there/);
    assert.deepEqual(await page.locator("[data-name] i").allTextContents(), ["time 1", "time 2", "time 5", "time 10"]);
    await page.click("#last");
    assert.match(await page.textContent("#caption"), /costs 2, for a total of 17$/);
  }));

test("a maze has a legend, and its search tells what is held, the scores and the end", () =>
  withPage(["run", "puzzles/maze/keys.puzzle", "--astar"], async (page) => {
    assert.match(await page.textContent("#legend"), /start.*goal.*door.*key/);
    await page.click("#show-search");
    await page.click("#last");
    assert.match(await page.textContent("#caption"), /holding a, b and c · g = 48, h = 0, f = 48. The goal is reached in 48 steps/);
  }));

test("strategies run side by side, in step", () =>
  withPage(["compare", "puzzles/maze/swamp.puzzle", "--ucs", "--astar"], async (page) => {
    assert.deepEqual(await page.locator(".lanes h2").allTextContents(), ["Uniform-cost search", "A* search"]);
    await page.fill("#scrub", "12");
    const [slow, quick] = await page.locator(".lanes .caption").allTextContents();
    assert.match(slow, /^Take \(\d, \d\) · g = \d$/);
    assert.match(quick, /^The goal is reached/);
    assert.deepEqual(await page.locator(".totals").last().locator("b").allTextContents(), ["10", "10", "19", "9 steps at a cost of 9"]);
  }));

test("a wide tree can be read, zoomed and seen whole", () =>
  withPage(["run", "puzzles/river/couples.puzzle"], async (page) => {
    await page.click("#show-search");
    await page.click("#last");
    const width = async () => (await page.locator(".tree svg").boundingBox()).width;
    const natural = Number((await page.getAttribute(".tree svg", "viewBox")).split(" ")[2]);
    const atFirst = await width();
    assert.ok(atFirst >= natural);
    await page.getByLabel("Zoom in").click();
    assert.ok((await width()) > atFirst);
    await page.getByLabel("Show all of it").click();
    assert.ok((await width()) <= (await page.locator(".tree").boundingBox()).width);
  }));

test("a tree keeps its place while the solution is shown", () =>
  withPage(["run", "puzzles/river/family.puzzle"], async (page) => {
    for (const key of ["v", "End"]) await page.keyboard.press(key);
    const place = () => page.locator(".tree svg").boundingBox();
    const before = await place();
    for (const key of ["v", "v"]) await page.keyboard.press(key);
    assert.ok(before.y < 0);
    assert.deepEqual(await place(), before);
  }));

test("Back returns to the solution that was chosen", () =>
  withPage(["run", "puzzles/farmer.puzzle", "--all", "--backtrack"], async (page) => {
    await page.selectOption("#solutions", { index: 1 });
    await page.goto(pathToFileURL(written("other.html", "<!doctype html><meta charset=utf-8><title>Elsewhere</title>")).href);
    await page.goBack();
    await page.fill("#scrub", "3");
    assert.match(await page.inputValue("#solutions"), /^2:/);
    assert.match(await page.textContent("#caption"), /wolf/);
  }));

test("a page that has only some of the solutions says so", () =>
  withPage(["run", "puzzles/river/couples.puzzle", "--all", "--optimal"], async (page) => {
    assert.match(await page.textContent("header"), /the first 100 of 486 solutions/);
  }));

test("a pause holds in mid-river, a view keeps its place, and Space works the control in focus", () =>
  withPage(["run", "puzzles/farmer.puzzle"], async (page) => {
    await page.selectOption("#speed", "0.25");
    await page.click("#play");
    await page.waitForSelector(".boat .figure");
    await page.click("#play");
    const place = await page.getAttribute(".boat", "style");
    await page.focus("#show-search");
    await page.keyboard.press("Space");
    await page.waitForSelector(".tree");
    assert.equal(await page.locator("#play.playing").count(), 0);
    await page.click("#show-solution");
    await page.waitForTimeout(200);
    assert.equal(await page.getAttribute(".boat", "style"), place);
    assert.equal(await page.locator(".boat .figure").count(), 2);
  }, {}));

test("a 500 by 500 maze replays its whole search", () => {
  const rows = Array.from({ length: 500 }, () => ".".repeat(500));
  return withPage(["run", written("field.txt", rows.join("\n")), "--start", "0,0", "--goal", "-1,-1"], async (page) => {
    await page.keyboard.press("v");
    await page.keyboard.press("End");
    assert.equal(await page.textContent("#position"), "250000 / 250000");
  });
});

test("Hanoi and the grids have a goal, a description and a legend", async () => {
  for (const [name, legend] of [["custom/hanoi", /a disc.*where it must end/], ["grid/sokoban", /box.*you.*a target for \$.*a wall/], ["grid/traffic", /a car.*a target for A/]]) {
    await withPage(["run", `puzzles/${name}.puzzle`], async (page) => {
      assert.match(await page.textContent("#legend"), legend);
      assert.match(await page.innerText("header"), /\nGoal: [\w ]+\.\n+\w[\w ,]+\./);
    });
  }
});

test("a page that was written anew opens at its own start", () =>
  withPage(["run", "puzzles/farmer.puzzle", "--all", "--backtrack"], async (page) => {
    await page.selectOption("#solutions", { index: 1 });
    spawnSync(binary, ["run", "puzzles/custom/jugs.puzzle", "--html", join(folder, "page.html")]);
    await page.reload();
    assert.equal(await page.textContent("#position"), "0 / 6");
  }));

test("the keys work after a click on any control", () =>
  withPage(["run", "puzzles/river/couples.puzzle", "--all", "--optimal"], async (page) => {
    await page.click("#show-search");
    for (const control of ["#first", "#theme", "#scrub", ".zoom button", ".scroller", "#rules summary"]) {
      await page.click(control);
      for (const key of ["Home", "ArrowRight"]) await page.keyboard.press(key);
      assert.match(await page.textContent("#position"), /^1 \//, control);
      await page.keyboard.press("Space");
      assert.equal(await page.locator("#play.playing").count(), 1, control);
    }
  }));

test("what hill climbing and a beam let go of is no longer in the frontier", async () => {
  for (const strategy of [["--hill-climb"], ["--beam", "1"]]) {
    await withPage(["run", "puzzles/graph/romania.puzzle", ...strategy], async (page) => {
      await page.click("#show-search");
      await page.click("#forward");
      assert.deepEqual(await page.locator(".node.discarded > title").allTextContents(), ["Timisoara", "Zerind"]);
      assert.match(await page.textContent("#legend"), /discarded/);
    });
    await withPage(["run", written("line.puzzle", 'maze """\n.S.E\n"""'), ...strategy], async (page) => {
      await page.click("#show-search");
      await page.click("#forward");
      const colours = await page.locator("canvas").evaluate((canvas) => {
        const { data } = canvas.getContext("2d").getImageData(0, 9, canvas.width, 1);
        return [0.1, 2.1].map((cell) => 4 * Math.round((canvas.width * cell) / 4)).map((at) => [...data.slice(at, at + 4)]);
      });
      assert.deepEqual(colours, [[0xc3, 0xc8, 0xce, 255], [0xff, 0xd5, 0x4a, 255]]);
    });
  }
});

test("a tree is only as wide as it has grown, and its buttons cover none of it", () =>
  withPage(["run", "puzzles/river/couples.puzzle"], async (page) => {
    await page.click("#show-search");
    const widths = [];
    for (const button of ["#first", "#forward", "#last"]) {
      await page.click(button);
      widths.push(Number((await page.getAttribute(".tree svg", "viewBox")).split(" ")[2]));
    }
    assert.ok(widths[0] < 500 && widths[0] < widths[1] && widths[1] < widths[2], String(widths));
    const [picture, buttons] = await Promise.all([".scroller", ".zoom"].map((part) => page.locator(part).boundingBox()));
    assert.ok(picture.x + picture.width <= buttons.x + 0.5);
  }));
