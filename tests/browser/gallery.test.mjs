// Every gallery puzzle is played to its end on a phone: by taps, by drags and by keys. Each move is the one that a hint shows,
// so the best score proves that no gesture made another.

import assert from "node:assert/strict";
import { test } from "node:test";
import { focusMarkAt, hintArrow, landingFor, marksOf, middle, swipe, tap } from "./hands.mjs";
import { PHONE, galleryText, hasMade, linkToPlay, shows, withPlayground } from "./playground.mjs";
import { gallery, onceOnly } from "./support.mjs";

const isPress = ([from, to]) => from.x === to.x && from.y === to.y;
const headingOf = ([from, to]) => (Math.abs(to.x - from.x) > Math.abs(to.y - from.y) ? (to.x > from.x ? "Right" : "Left") : to.y > from.y ? "Down" : "Up");
const centreOf = async (page, selector) => middle(await page.locator(selector).first().boundingBox());

/** A tap has been answered once the page has had its turn. */
const settle = (page) => page.evaluate(() => new Promise((done) => setTimeout(done)));

const BY = {
  async taps(page, arrow, label) {
    if (!arrow) return page.tap("#moves .hinted");
    await tap(page, arrow[0]);
    await settle(page);
    if (!isPress(arrow)) return tap(page, await landingFor(page, arrow));
    if (await page.locator(".mark.held").count()) await page.getByRole("button", { name: label, exact: true }).tap();
  },

  /** It grips a piece a little off its middle, which may lie between two cells. */
  async drags(page, arrow, label) {
    if (!arrow || isPress(arrow)) return BY.taps(page, arrow, label);
    await swipe(page, ...arrow.map(({ x, y }) => ({ x: x - 3, y: y - 3 })));
  },

  async keys(page, arrow, label) {
    const numbered = async () => page.keyboard.press(await page.locator("#moves [data-key]").getByText(label, { exact: true }).getAttribute("data-key"));
    if (await page.locator("#moves .hinted[data-key]").count()) return numbered();
    if (await page.locator("#moves .arrow").count()) return page.keyboard.press(`Arrow${headingOf(arrow)}`);
    if ((await marksOf(page, "movable")).length > 0) {
      await focusMarkAt(page, arrow[0]);
      await page.keyboard.press("Space");
      if (isPress(arrow)) return (await page.locator(".mark.held").count()) && numbered();
    }
    await focusMarkAt(page, await landingFor(page, arrow));
    await page.keyboard.press("Space");
  },
};

/** The hint seats a load, so they get off again and board by hand. */
const ACROSS = {
  async taps(page, load, bank) {
    for (const name of load) await tap(page, await centreOf(page, `.boat [data-name="${name}"]`));
    for (const name of load) await tap(page, await centreOf(page, `${await hereSelector(page)} [data-name="${name}"]`));
    await tap(page, bank);
  },

  async drags(page, load, bank) {
    for (const name of load) await tap(page, await centreOf(page, `.boat [data-name="${name}"]`));
    for (const name of load) await swipe(page, await centreOf(page, `${await hereSelector(page)} [data-name="${name}"]`), await centreOf(page, ".hull"));
    await swipe(page, await centreOf(page, ".hull"), bank);
  },

  async keys(page, load) {
    const crossing = await page.textContent("#moves .crossing.hinted");
    const aboard = await page.locator("#moves .passenger").evaluateAll((all) => all.map((passenger) => [passenger.dataset.key, passenger.ariaPressed, /\/(\d+)$/.exec(passenger.textContent)?.[1] ?? 1]));
    // A key boards one more, and after the last lets them all off.
    for (const [key, isAboard, count] of aboard) for (let turn = 0; isAboard === "true" && turn <= count; turn++) await page.keyboard.press(key);
    assert.deepEqual(await loadAboard(page), load);
    await page.locator("#moves .crossing").getByText(crossing, { exact: true }).press("Enter");
  },
};

/** The bank whose figures are outlined. */
async function hereSelector(page) {
  await settle(page);
  const { x } = middle((await marksOf(page, "movable"))[0]);
  const banks = await page.locator(".bank").evaluateAll((all) => all.map((bank) => bank.getBoundingClientRect().right));
  return `.bank:nth-of-type(${banks.findIndex((right) => x < right) + 1})`;
}

function loadAboard(page) {
  return page.locator(".boat [data-name]").evaluateAll((all) => all.flatMap((figure) => Array(parseInt(figure.querySelector("small").textContent) || 1).fill(figure.dataset.name)));
}

for (const name of gallery) {
  test(name, onceOnly, () =>
    withPlayground(async (page) => {
      assert.doesNotMatch(await page.innerText("#output"), /[[\]{}]|==|\w\(/, "code is on the screen");
      assert.match(await page.textContent("#introduction .goal"), /^Goal: (?!Meet the goal)/);
      const isRiver = await page.isVisible(".river");
      // Most rivers, and most mazes, are dragged alike.
      const isDragged = !/^(river|maze)\//.test(name) || /island|missionaries|ice|knight|portals|vault/.test(name);
      for (const means of isDragged ? ["taps", "drags", "keys"] : ["taps", "keys"]) {
        for (let made = 0; !(await page.isVisible("#win")); made++) {
          await page.keyboard.press("h");
          await shows(page, "#message", /^Hint: /);
          const [arrow, [, label]] = [await hintArrow(page), /^Hint: (.*?)\. From/.exec(await page.textContent("#message"))];
          if (isRiver) await ACROSS[means](page, await loadAboard(page), arrow[1]);
          else await BY[means](page, arrow, label);
          await hasMade(page, made + 1).catch(async () => assert.fail(`by ${means}, "${label}" gave: ${await page.textContent("#message")}`));
        }
        assert.match(await page.textContent("#message"), /the best possible!$/, `by ${means}`);
        await page.keyboard.press("r");
        await hasMade(page, 0);
      }
    }, { url: linkToPlay(galleryText(name)), device: PHONE }));
}
