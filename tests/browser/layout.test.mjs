// Nothing on any gallery puzzle's page is cut off or overlaps, on a phone or a projector.

/* global document, innerWidth, player, show */

import assert from "node:assert/strict";
import { test } from "node:test";
import { gallery, withPage } from "./support.mjs";

const SIZES = [[360, 640], [375, 667], [667, 375], [1920, 1080]];

/** It runs in the page, through both views. */
function faults() {
  const found = new Set();
  const all = (selector) => [...document.querySelectorAll(selector)].filter((part) => part.getBoundingClientRect().width > 0);
  const name = (part) => `${part.tagName} ${part.id} ${part.textContent.slice(0, 30)}`;
  const inside = (part, whole) => {
    const [own, room] = [part.getBoundingClientRect(), whole.getBoundingClientRect()];
    const sticksOut = Math.max(room.left - own.left, own.right - room.right, room.top - own.top, own.bottom - room.bottom);
    if (sticksOut > 1.5) found.add(`${name(part)} is cut off`);
  };
  const apart = (parts) => {
    const boxes = parts.map((part) => part.getBoundingClientRect());
    boxes.forEach((one, at) => boxes.slice(0, at).forEach((other, earlier) => {
      const across = Math.min(one.right, other.right) - Math.max(one.left, other.left);
      const down = Math.min(one.bottom, other.bottom) - Math.max(one.top, other.top);
      if (Math.min(across, down) > 1.5) found.add(`${name(parts[at])} overlaps ${name(parts[earlier])}`);
    }));
  };
  const look = () => {
    if (document.documentElement.scrollWidth > innerWidth) found.add("the page scrolls sideways");
    apart(all("h1, header p, nav > *, main, #legend li, #caption, #controls > *, #note, aside section"));
    for (const part of all("main > *, .table svg, .maze canvas, .boat")) inside(part, document.querySelector("main"));
    for (const part of all(".figure, .bank h2")) inside(part, part.closest(".bank, .boat"));
    apart(all(".figure, .bank h2, .hull"));
    apart(all(".bank, .boat"));
    apart(all(".scroller, .zoom"));
  };
  for (const search of [false, true]) {
    show(search);
    const { view } = player;
    const stride = Math.max(1, Math.ceil(view.steps / (search ? 2 : 30)));
    for (let step = 0; step < view.steps + stride; step += stride) {
      for (const time of [step, step + 0.5]) {
        player.jumpTo(Math.min(view.steps, time));
        look();
      }
    }
  }
  for (const node of all(".tree .node")) {
    const texts = [...node.querySelectorAll("text:not(.label)")];
    apart([...node.querySelectorAll(".badge, .step")]);
    for (const text of texts) inside(text, node.querySelector(".box") ?? node);
    if (texts[0].getScreenCTM().a * 12 < 11.9) found.add("a tree's text is small");
  }
  return [...found];
}

for (const name of gallery) {
  test(name, () =>
    withPage(["run", `puzzles/${name}.puzzle`], async (page) => {
      for (const [width, height] of SIZES) {
        await page.setViewportSize({ width, height });
        assert.deepEqual(await page.evaluate(faults), [], `at ${width} by ${height}`);
      }
    }, {}));
}
