import { byId } from "./dom.js";

/** @param {Action[]} actions */
export function bindButtons(actions) {
  for (const [id, , act] of actions) if (id) byId(id, HTMLElement).addEventListener("click", act);
}

/**
 * Does what a key is for, unless it works the control that has the focus.
 * @param {KeyboardEvent} event
 * @param {Action[]} actions
 */
export function pressKey(event, actions) {
  const { key, target } = event;
  const action = actions.find(([, keys]) => keys.includes(key.length === 1 ? key.toLowerCase() : key));
  if (!action || event.ctrlKey || event.metaKey || event.altKey || !(target instanceof Element)) return;
  if ((key.length > 1 || key === " ") && target.matches("select")) return;
  if (key.startsWith("Arrow") && target.matches(".scroller:focus-visible")) return;
  if (key === " " && target.closest("button, summary, [type=checkbox]")) return;
  event.preventDefault();
  action[2]();
}

/**
 * @param {HTMLSelectElement} select
 * @param {number} direction
 */
export function turn(select, direction) {
  if (select.hidden) return;
  select.selectedIndex = Math.max(0, Math.min(select.length - 1, select.selectedIndex + direction));
  select.dispatchEvent(new Event("change"));
}

/** A control that a pointer has worked gives up the focus, so that the keys go on working the page. */
export function releaseControlsAfterPointing() {
  let isPointing = false;
  addEventListener("pointerdown", () => (isPointing = true), { capture: true });
  addEventListener("keydown", () => (isPointing = false), { capture: true });
  const release = (/** @type {string} */ controls) => () => {
    const focused = document.activeElement;
    if (isPointing && focused instanceof HTMLElement && focused.matches(controls) && !focused.closest("dialog")) focused.blur();
  };
  addEventListener("click", release("button, summary, [type=checkbox], [type=range], .scroller"));
  addEventListener("change", release("select"));
}
