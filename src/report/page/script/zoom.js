import { element } from "./dom.js";

const ZOOM_STEP = 1.5;

/** A window on something that may be larger than it, with buttons beside it to zoom. It asks for a redraw by a `viewchange` event. */
export class ZoomPane {
  /**
   * @param {string} className
   * @param {HTMLElement | SVGElement} content
   * @param {[number, number]} size of the content, in its own units
   */
  constructor(className, content, size) {
    this.content = content;
    this.size = size;
    this.scale = 1;
    this.fit = 1;
    /** @type {number | "fit" | undefined} */
    this.chosen = undefined;
    this.scroller = element("div", "scroller", content);
    this.controls = element(
      "div",
      "zoom",
      this.button("−", "Zoom out", () => this.scale / ZOOM_STEP),
      this.button("+", "Zoom in", () => this.scale * ZOOM_STEP),
      this.button("All", "Show all of it", () => "fit"),
    );
    this.root = element("div", `pane ${className}`, this.scroller, this.controls);
    this.scroller.addEventListener("scroll", () => this.announce());
    this.scroller.addEventListener("pointermove", (event) => {
      if (event.pointerType === "mouse" && event.buttons === 1) this.scroller.scrollBy(-event.movementX, -event.movementY);
    });
    this.scroller.addEventListener("wheel", (event) => {
      if (!event.ctrlKey) return;
      event.preventDefault();
      this.zoomTo(this.scale * ZOOM_STEP ** Math.max(-1, Math.min(1, -event.deltaY / 100)));
    }, { passive: false });
  }

  /**
   * @param {string} text
   * @param {string} label
   * @param {() => number | "fit"} scale
   */
  button(text, label, scale) {
    const button = Object.assign(element("button", "", text), { title: label, ariaLabel: label });
    button.addEventListener("click", () => this.zoomTo(scale()));
    return button;
  }

  announce() {
    this.root.dispatchEvent(new Event("viewchange", { bubbles: true }));
  }

  /** @param {number | "fit"} scale */
  zoomTo(scale) {
    const { scrollLeft, scrollTop, clientWidth, clientHeight } = this.scroller;
    const [width, height] = this.size.map((length) => length * this.scale);
    const x = (scrollLeft + Math.min(width, clientWidth) / 2) / this.scale;
    const y = (scrollTop + Math.min(height, clientHeight) / 2) / this.scale;
    this.chosen = scale === "fit" || scale <= this.fit ? "fit" : scale;
    this.announce();
    this.centreOn(x, y);
  }

  /**
   * Sizes the content. Until a zoom is chosen it fits the window, as far as these scales allow.
   * @param {number} least
   * @param {number} most
   */
  layOut(least, most) {
    const [width, height] = this.size;
    this.fit = Math.min(most, (this.scroller.offsetWidth - 4) / width, (this.scroller.offsetHeight - 4) / height);
    this.scale = Math.max(1e-3, Math.min(2 * most, this.chosen === "fit" ? this.fit : (this.chosen ?? Math.max(least, this.fit))));
    Object.assign(this.content.style, { width: `${width * this.scale}px`, height: `${height * this.scale}px` });
  }

  /**
   * @param {number} x
   * @param {number} y
   */
  centreOn(x, y) {
    this.scroller.scrollTo(x * this.scale - this.scroller.clientWidth / 2, y * this.scale - this.scroller.clientHeight / 2);
  }

  /** @param {Element | null | undefined} part of the content */
  centreOnPart(part) {
    if (!part) return;
    const [own, whole] = [part.getBoundingClientRect(), this.content.getBoundingClientRect()];
    this.centreOn((own.x + own.width / 2 - whole.x) / this.scale, (own.y + own.height / 2 - whole.y) / this.scale);
  }
}

/**
 * @param {string} className
 * @param {string} svg
 */
export function pictureIn(className, svg) {
  const picture = new DOMParser().parseFromString(svg, "image/svg+xml").querySelector("svg");
  if (!picture) throw new Error("the picture is no SVG");
  const { width, height } = picture.viewBox.baseVal;
  return new ZoomPane(className, picture, [width, height]);
}

/** At which a picture's text is nearly as large as the page's own. */
export function readableScale() {
  return Math.max(1, parseFloat(getComputedStyle(document.body).fontSize) / 15);
}
