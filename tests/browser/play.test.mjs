// Playing every kind in the playground, by mouse, touch and keyboard.

import assert from "node:assert/strict";
import { test } from "node:test";
import { choose, hasMade, openTab, settled, shows, withPlayground, write } from "./playground.mjs";
import { gallery, isFirefox, onceOnly } from "./support.mjs";

function playing(name, use, device) {
  return withPlayground(async (page) => {
    await choose(page, "#menu", `gallery/${name}`);
    await openTab(page, "play");
    await use(page);
  }, { device });
}

/** Where a cell's middle is on the canvas of a board so many cells wide. */
async function cell(page, row, column, width) {
  const side = (await page.locator("canvas").boundingBox()).width / width;
  return { position: { x: (column + 0.5) * side, y: (row + 0.5) * side } };
}

test("the farmer is played to the end by mouse, and a refused move names its rule", () =>
  playing("farmer", async (page) => {
    const ashore = (name) => page.click(`.bank [data-name="${name}"]`);
    const cross = (side) => page.click(`.bank h2:text("${side}")`);
    await ashore("farmer");
    await ashore("wolf");
    await cross("left");
    await shows(page, "#message", "line 9: goat eats cabbage unless farmer present");
    await page.click('.boat [data-name="wolf"]');
    await page.click('.boat [data-name="farmer"]');
    for (const [done, passenger] of ["goat", "", "wolf", "goat", "cabbage", "", "goat"].entries()) {
      await ashore("farmer");
      if (passenger) await ashore(passenger);
      await cross(done % 2 === 0 ? "left" : "right");
      await hasMade(page, done + 1);
    }
    assert.equal(await page.textContent("#message"), "Solved in 7 crossings: the best possible!");
  }));

test("the keys work as soon as the game is open", () =>
  playing("farmer", async (page) => {
    for (const key of ["1", "3", "Enter"]) await page.keyboard.press(key);
    await shows(page, "#caption", "farmer, goat → left");
  }));

test("a hint and Enter make a move that is kept, in every gallery puzzle that has a solution", onceOnly, () =>
  playing("farmer", async (page) => {
    for (const name of gallery) {
      await choose(page, "#menu", `gallery/${name}`);
      if ((await page.textContent("#score")).includes("unsolvable")) continue;
      await page.click("#game-actions >> text=Hint");
      await shows(page, "#message", /^Hint: /);
      await page.keyboard.press("Enter");
      await hasMade(page, 1);
      await openTab(page, "play");
      assert.match(await page.textContent("#score"), /^You: 1 /, name);
    }
  }));

test("the arrows play Sokoban, with undo, and neither a reload nor an example loses the game", () =>
  playing("grid/sokoban", async (page) => {
    const arrows = { r: "ArrowRight", d: "ArrowDown", l: "ArrowLeft", u: "ArrowUp" };
    for (const move of "rruu") await page.keyboard.press(arrows[move]);
    await page.keyboard.press("u");
    await hasMade(page, 3);
    await page.reload();
    await settled(page);
    await choose(page, "#menu", "gallery/farmer");
    await choose(page, "#menu", "gallery/grid/sokoban");
    await hasMade(page, 3);
    for (const move of "ulldldrrdru") await page.keyboard.press(arrows[move]);
    await shows(page, "#message", "Solved in 14 moves: the best possible!");
  }));

test("a finger walks a maze, by taps and swipes", { skip: isFirefox && "Playwright has no touch for Firefox" }, () =>
  playing("maze/keys", async (page) => {
    await page.tap("canvas", await cell(page, 1, 8, 13));
    await shows(page, "#caption", "right to (1, 8)");
    await page.tap("canvas", await cell(page, 0, 8, 13));
    await shows(page, "#message", "a wall is at (0, 8)");
    const { x, y } = await page.locator("canvas").boundingBox();
    const screen = await page.context().newCDPSession(page);
    for (const [type, across] of [["touchStart", 200], ["touchMove", 150], ["touchMove", 100], ["touchEnd"]]) {
      await screen.send("Input.dispatchTouchEvent", { type, touchPoints: across ? [{ x: x + across, y: y + 30 }] : [] });
    }
    await shows(page, "#caption", "left to (1, 7)");
  }, { viewport: { width: 375, height: 667 }, hasTouch: true }));

test("a graph is played by its nodes", () =>
  playing("graph/romania", async (page) => {
    await page.click('.node:has(> title:text-is("Sibiu"))');
    await shows(page, "#caption", "Arad → Sibiu · costs 140, for a total of 140");
    await page.click('.node:has(> title:text-is("Bucharest"))');
    await shows(page, "#message", "is not allowed");
  }));

test("a cell makes the move that names it, and two cells choose among the moves of a piece", () =>
  playing("farmer", async (page) => {
    await write(page, 'grid """\n...\n...\n"""\nvar lit[p in grid]: bool = false\nmove press(p in grid) { for q in grid if distance(p, q) <= 1 { lit[q] = not lit[q] } }\ngoal all(p in grid: lit[p])\nfor p in grid: draw "o" at p if lit[p]');
    await shows(page, "#moves", "press");
    assert.equal(await page.locator("#moves .arrow").count(), 0);
    await page.click("canvas", await cell(page, 1, 2, 3));
    await shows(page, "#caption", "press((1, 2))");

    await write(page, 'grid """\na.b\n...\n"""\nvar at[i in 1..2]: cell = if i == 1 then find("a") else find("b")\nmove go(i in 1..2, d in directions) if at[i] + d != at[3 - i] { at[i] += d }\ngoal at[1] == (1, 2)');
    await shows(page, "#moves", "go");
    await page.click("canvas", await cell(page, 0, 2, 3));
    assert.equal(await page.locator("#moves button").count(), 2);
    await page.click("canvas", await cell(page, 0, 1, 3));
    await shows(page, "#caption", "go(2, left)");
  }));

test("a value is pointed at as a cell is", () =>
  playing("custom/lights", async (page) => {
    await page.locator(".cell").nth(5).click();
    await shows(page, "#caption", "press(r 2, c 3)");
    await choose(page, "#menu", "gallery/custom/tiles");
    assert.equal(await page.locator("#moves button").count(), 2);
    await page.click('.cell:text-is("5")');
    await shows(page, "#caption", "left(r 1, c 3)");
  }));
