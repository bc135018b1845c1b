// What each gesture means in a game, and what it must not.

import assert from "node:assert/strict";
import { test } from "node:test";
import { cellOf, hintArrow, marksOf, middle, swipe, tap } from "./hands.mjs";
import { PHONE, choose, galleryText, hasMade, linkToPlay, openTab, settled, shows, withPlayground } from "./playground.mjs";
import { isFirefox } from "./support.mjs";

const touches = { skip: isFirefox && "Playwright has no touch for Firefox" };

function playing(name, use) {
  return withPlayground(async (page) => {
    await choose(page, "#menu", `gallery/${name}`);
    await openTab(page, "play");
    await use(page);
  });
}

/** By a link, of a gallery puzzle's name or of a text. */
const onPhone = (puzzle, use, media) => withPlayground(use, { url: linkToPlay(puzzle.includes("\n") ? puzzle : galleryText(puzzle)), device: PHONE, media });

async function refuses(page, why, made = 0) {
  await shows(page, "#message", why);
  await hasMade(page, made);
}

const pieceOn = async (page, spot) => middle(await page.locator(`.piece[data-spot="${spot}"]`).last().boundingBox());

test("the farmer is played to the end by mouse, and a refusal is in words, with its rule on request", () =>
  playing("farmer", async (page) => {
    const ashore = (name) => page.click(`.bank [data-name="${name}"]`);
    const cross = (side) => page.click(`.bank h2:text("${side}")`);
    await cross("left");
    await refuses(page, "The boat cannot cross empty");
    await ashore("farmer");
    await ashore("wolf");
    await cross("left");
    await refuses(page, /^Goat eats cabbage on the right side\.$/);
    assert.equal(await page.isVisible("#rule .code"), false);
    await page.click("#rule summary");
    assert.equal(await page.innerText("#rule .code"), "line 9: goat eats cabbage unless farmer present (on right)");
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

test("figures keep their places as others board", () =>
  playing("river/family", async (page) => {
    const places = () => page.locator(".bank .figure").evaluateAll((all) => all.map((figure) => figure.getBoundingClientRect().toJSON()));
    const before = await places();
    for (const name of ["father", "sons"]) await page.click(`.bank [data-name="${name}"]`);
    await page.waitForSelector('.boat [data-name="sons"]');
    assert.deepEqual(await places(), before);
  }));

test("the keys work as soon as the game is open, and an arrow means nothing to a boat", () =>
  playing("farmer", async (page) => {
    for (const key of ["1", "3", "Enter"]) await page.keyboard.press(key);
    await hasMade(page, 1);
    await page.keyboard.press("ArrowLeft");
    assert.equal(await page.locator(".mark:focus").count(), 1);
    assert.doesNotMatch(await page.textContent("#message"), /entity/);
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

test("a finger walks a maze, and a far tap is no step", touches, () =>
  onPhone("maze/keys", async (page) => {
    await tap(page, await cellOf(page, 1, 8, 13));
    await hasMade(page, 1);
    await tap(page, await cellOf(page, 0, 8, 13));
    await refuses(page, "A wall is in the way.", 1);
    await tap(page, await cellOf(page, 3, 1, 13));
    await refuses(page, "You cannot get there in one move", 1);
    await swipe(page, await cellOf(page, 4, 6, 13), await cellOf(page, 4, 2, 13));
    await hasMade(page, 2);
  }));

test("a graph is played by its nodes", () =>
  playing("graph/romania", async (page) => {
    await page.click('.node:has(> title:text-is("Sibiu"))');
    await shows(page, "#score", "1 step at a cost of 140");
    await page.click('.node:has(> title:text-is("Bucharest"))');
    await refuses(page, "You cannot get there in one move", 1);
  }));

test("a car is only taken hold of by a tap, and says why it cannot go", touches, () =>
  onPhone("grid/traffic", async (page) => {
    const cell = (row, column) => cellOf(page, row, column, 6);
    assert.equal((await marksOf(page, "movable")).length, 6);
    await tap(page, await cell(2, 2));
    await refuses(page, "Nothing there can move");
    await tap(page, await cell(2, 0));
    await refuses(page, "Now tap where it goes");
    await tap(page, await cell(3, 0));
    await refuses(page, "A car slides only along its own length");
    await swipe(page, await cell(2, 0), await cell(2, 3));
    await refuses(page, "A car slides only along its own length");
    await swipe(page, await cell(2, 0), await cell(2, 1));
    await hasMade(page, 1);
  }));

test("a peg that is jumped over is no handle for the jump", touches, () =>
  onPhone("grid/pegs", async (page) => {
    const cell = (row, column) => cellOf(page, row, column, 7);
    await tap(page, await cell(2, 2));
    await refuses(page, /A peg jumps straight over its neighbour/);
    await tap(page, await cell(2, 1));
    await refuses(page, /^(It cannot go there|A peg jumps|Nothing there)/);
    await tap(page, await cell(2, 3));
    await tap(page, await cell(2, 1));
    await hasMade(page, 1);
  }));

test("a jug asks what is meant, and is poured by a drag", touches, () =>
  onPhone("custom/jugs", async (page) => {
    const [small, large] = (await marksOf(page, "movable")).map(middle);
    await tap(page, large);
    await refuses(page, "Now choose below");
    assert.deepEqual(await page.locator("#moves button").allTextContents(), ["Fill 2", "Empty 2"]);
    await page.tap("#moves >> text=Fill 2");
    await hasMade(page, 1);
    await swipe(page, large, small);
    await shows(page, ".table", /3 of 3.*2 of 5/);
  }));

test("a tile goes the way of the swipe, the arrow and the hint", touches, () =>
  onPhone("grid/eight", async (page) => {
    await tap(page, await cellOf(page, 0, 0, 3));
    await refuses(page, "Nothing there can move");
    await page.keyboard.press("h");
    await shows(page, "#message", "Hint: Slide 5 right.");
    const [from, to] = await hintArrow(page);
    assert.ok(to.x > from.x);
    assert.equal(await page.getAttribute("#moves .hinted", "aria-label"), "right");
    await page.keyboard.press("ArrowRight");
    await page.keyboard.press("h");
    await shows(page, "#message", "takes 25 moves");
  }));

test("a disc is refused by a smaller one, and a box by a wall", touches, async () => {
  await onPhone("custom/hanoi", async (page) => {
    const first = await pieceOn(page, 0);
    await swipe(page, first, { x: PHONE.viewport.width / 2, y: first.y });
    await hasMade(page, 1);
    await tap(page, await pieceOn(page, 0));
    await tap(page, await pieceOn(page, 1));
    await refuses(page, "A disc may not rest on a smaller one.", 1);
  });
  await onPhone("grid/sokoban", async (page) => {
    await tap(page, await cellOf(page, 3, 3, 7));
    await refuses(page, "Now tap where it goes");
    for (const column of [4, 4, 5]) await tap(page, await cellOf(page, 3, column, 7));
    await hasMade(page, 2);
    await page.keyboard.press("ArrowRight");
    await refuses(page, "A box cannot be pushed into a wall or another box.", 2);
  });
});

test("a gesture that fits two moves asks, and a rule with no words is behind a link", touches, () =>
  onPhone('grid """\nS..\n"""\nvar me = find("S")\nvar tired: 0..9 = 0\nmove walk(d in directions) if tired * tired != 1 { me += d }\nmove run(d in directions) if tired * tired != 1 { me += d; tired += 1 }\ngoal tired * column(me) == 4', async (page) => {
    assert.equal(await page.textContent("#introduction .goal"), "Goal: Meet the goal that is written in the rules.");
    await tap(page, await cellOf(page, 0, 1, 3));
    await refuses(page, "Which do you mean?");
    await page.tap("#moves >> text=Run right");
    await hasMade(page, 1);
    await tap(page, await cellOf(page, 0, 2, 3));
    await refuses(page, /^That move is not allowed\.$/, 1);
    await shows(page, "#rule", "tired * tired");
  }));

test("a cell makes the move that names it", touches, () =>
  onPhone('grid """\n...\n...\n"""\nvar lit[p in grid]: bool = false\nmove press(p in grid) { for q in grid if distance(p, q) <= 1 { lit[q] = not lit[q] } }\ngoal lit[0, 2] and lit[1, 1] and not lit[0, 1]\nfor p in grid: draw "o" at p if lit[p]', async (page) => {
    assert.equal(await page.locator("#moves button").count(), 0);
    await tap(page, await cellOf(page, 1, 2, 3));
    await shows(page, "#message", "Solved in 1 move");
  }));

test("the best is told only with a win, and Edit gives nothing away", touches, () =>
  onPhone("custom/jugs", async (page) => {
    assert.doesNotMatch(await page.innerText("body"), /best|\b6\b/i);
    await page.tap("#edit");
    await settled(page);
    assert.equal(await page.getAttribute("#tab-play", "aria-pressed"), "true");
    assert.equal(await page.textContent("#transcript"), "");
    await page.evaluate("history.back()");
    await page.waitForSelector("#editor", { state: "hidden" });
    await settled(page);
    await tap(page, middle((await marksOf(page, "movable"))[0]));
    await page.tap("#moves >> text=Fill 1");
    for (let made = 1; made < 7; made++) {
      await hasMade(page, made);
      await page.keyboard.press("h");
      await shows(page, "#message", /^Hint/);
      await page.keyboard.press("Enter");
    }
    await page.keyboard.press("h");
    await shows(page, "#message", /^Hint/);
    await page.keyboard.press("Enter");
    await shows(page, "#win", /^You8movesBest6moves$/);
  }));

test("a disc glides over the pegs, and a tap during that is not lost", touches, () =>
  onPhone("custom/hanoi", async (page) => {
    const first = await pieceOn(page, 0);
    const last = { x: PHONE.viewport.width - first.x, y: first.y };
    await tap(page, first);
    await tap(page, last);
    await page.waitForFunction(([from, to]) => {
      const { x, width } = globalThis.document.querySelector('.piece[data-spot="2"]')?.getBoundingClientRect() ?? {};
      return x + width / 2 > from + 5 && x + width / 2 < to - 5;
    }, [first.x, last.x]);
    await tap(page, first);
    await tap(page, { x: PHONE.viewport.width / 2, y: first.y });
    await hasMade(page, 2);
  }, {}));
