/** @file A browser moves a slider as soon as a finger lands on it, even one that means to scroll. */

/** How far a finger goes before it is clear whether it slides or scrolls. */
const DECIDING_PIXELS = 8;

/**
 * Holds back what a touch does to a slider, until it has ended as a tap or has moved sideways.
 * @param {HTMLInputElement} slider
 * @param {PointerEvent} start
 */
function watchTouch(slider, start) {
  const before = slider.value;
  const listening = new AbortController();
  const options = { capture: true, passive: true, signal: listening.signal };
  let scrolling = false;

  /** @param {Event} event */
  const withhold = (event) => {
    event.stopPropagation();
    if (scrolling) slider.value = before;
  };
  /** @param {...string} types */
  const letThrough = (...types) => {
    listening.abort();
    if (scrolling) slider.value = before;
    if (slider.value === before) return;
    for (const type of types) slider.dispatchEvent(new Event(type, { bubbles: true }));
  };
  const scroll = () => {
    scrolling = true;
    slider.value = before;
  };
  /** @param {TouchEvent} event */
  const follow = ({ touches: [finger] }) => {
    const across = Math.abs(finger.clientX - start.clientX);
    const down = Math.abs(finger.clientY - start.clientY);
    if (scrolling || Math.hypot(across, down) < DECIDING_PIXELS) return;
    if (across > down) letThrough("input");
    else scroll();
  };

  for (const type of ["input", "change"]) window.addEventListener(type, withhold, options);
  window.addEventListener("touchmove", follow, options);
  window.addEventListener("pointercancel", scroll, options);
  for (const type of ["touchend", "touchcancel"]) {
    // The browser's own `change` comes just after this.
    window.addEventListener(type, () => setTimeout(letThrough, 0, "input", "change"), options);
  }
}

export function guardSliders() {
  document.addEventListener("pointerdown", (event) => {
    const { target, pointerType } = event;
    const isSlider = target instanceof HTMLInputElement && target.type === "range";
    if (isSlider && pointerType === "touch") watchTouch(target, event);
  });
}
