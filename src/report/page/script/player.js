import { bindButtons, turn } from "./actions.js";
import { byId, prefersStillness, printable } from "./dom.js";

/** Steps through one view at a time, on the stage and with the controls of `player.html`. */
export class Player {
  /** @type {View} */
  view = { root: document.createElement("div"), steps: 0, stepsPerSecond: 1, draw() {}, caption: () => "" };
  /** It moves towards the target, one step at a time or all the way while playing. */
  time = 0;
  target = 0;
  isPlaying = false;
  /** @type {number | undefined} */
  lastFrame;
  stage = byId("stage", HTMLElement);
  scrub = byId("scrub", HTMLInputElement);
  speed = byId("speed", HTMLSelectElement);

  /** @type {Action[]} */
  actions = [
    ["play", [" ", "k"], () => this.playOrPause()],
    ["back", ["ArrowLeft", "PageUp"], () => this.stepBy(-1)],
    ["forward", ["ArrowRight", "PageDown"], () => this.stepBy(1)],
    ["first", ["Home"], () => this.jumpTo(0)],
    ["last", ["End"], () => this.jumpTo(this.view.steps)],
    [null, ["+", "="], () => turn(this.speed, 1)],
    [null, ["-"], () => turn(this.speed, -1)],
  ];

  constructor() {
    bindButtons(this.actions);
    this.scrub.addEventListener("input", () => this.jumpTo(Number(this.scrub.value)));
    this.stage.addEventListener("viewchange", () => this.render());
    new ResizeObserver(() => this.render()).observe(this.stage);
  }

  /**
   * @param {View} view
   * @param {number} time
   */
  show(view, time) {
    this.view = view;
    this.stage.replaceChildren(view.root);
    byId("note", HTMLElement).textContent = printable(view.note ?? "");
    this.scrub.max = String(view.steps);
    [this.time, this.target, this.isPlaying] = [time, time, false];
    this.repaint();
  }

  /** The legend too, whose colours are the theme's. */
  repaint() {
    byId("legend", HTMLElement).replaceChildren(...(this.view.legend?.() ?? []));
    this.render();
  }

  render() {
    const { view, isPlaying } = this;
    const shown = prefersStillness.matches ? Math.floor(this.time) : this.time;
    const step = Math.ceil(shown);
    const [caption, play] = [byId("caption", HTMLElement), byId("play", HTMLElement)];
    caption.ariaLive = isPlaying ? "off" : "polite";
    const words = printable(view.caption(step));
    if (caption.textContent !== words) caption.textContent = words;
    byId("position", HTMLElement).textContent = `${step} / ${view.steps}`;
    this.scrub.value = String(step);
    play.ariaLabel = isPlaying ? "Pause" : "Play";
    play.classList.toggle("playing", isPlaying);
    if (this.stage.clientWidth > 0) view.draw(shown);
  }

  /** @param {number} now */
  frame(now) {
    const { time, target } = this;
    const seconds = Math.max(0, now - (this.lastFrame ?? now)) / 1000;
    const distance = seconds * this.view.stepsPerSecond * Number(this.speed.value) * (this.isPlaying ? 1 : 2);
    this.time = target > time ? Math.min(target, time + distance) : Math.max(target, time - distance);
    const hasArrived = this.time === target;
    if (hasArrived) this.isPlaying = false;
    this.lastFrame = hasArrived ? undefined : now;
    this.render();
    if (!hasArrived) requestAnimationFrame((next) => this.frame(next));
  }

  /** @param {number} step */
  glideTo(step) {
    this.target = Math.max(0, Math.min(this.view.steps, step));
    if (prefersStillness.matches && !this.isPlaying) this.time = this.target;
    if (this.lastFrame === undefined) {
      this.lastFrame = performance.now();
      requestAnimationFrame((now) => this.frame(now));
    }
    this.render();
  }

  /** @param {number} step */
  jumpTo(step) {
    [this.time, this.target, this.isPlaying] = [step, step, false];
    this.render();
  }

  /** @param {number} direction */
  stepBy(direction) {
    const from = this.isPlaying ? this.time : this.target;
    this.jumpTo(from);
    this.glideTo(direction > 0 ? Math.floor(from) + 1 : Math.ceil(from) - 1);
  }

  playOrPause() {
    this.isPlaying = !this.isPlaying;
    if (this.isPlaying && this.time === this.view.steps) this.time = 0;
    this.glideTo(this.isPlaying ? this.view.steps : this.time);
  }
}
