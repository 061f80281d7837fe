/** @file Keeps the keyboard's focus where the keys of a screen can be used. */

/** @param {EventTarget | null} node */
const screenOf = (node) => (node instanceof Element ? node.closest("main > section") : null);

/** @param {EventTarget | null} node */
function focusScreenOf(node) {
  const screen = screenOf(node);
  if (screen instanceof HTMLElement) screen.focus({ preventScroll: true });
}

/** A browser drops the focus of a control that is disabled or hidden, and Tab then starts over. */
function rescueFocus() {
  const isGone = (/** @type {Element} */ node) => node.matches(":disabled, [hidden], [hidden] *");
  // Some browsers drop it before an observer runs, so the control that last had it is remembered.
  /** @type {Element | null} */
  let focused = null;
  document.addEventListener("focusin", () => (focused = document.activeElement));
  document.addEventListener("focusout", () => {
    if (focused && !isGone(focused)) focused = null;
  });
  const rescue = () => {
    const control = focused ?? document.activeElement;
    if (control && isGone(control)) focusScreenOf(control);
  };
  const watched = { subtree: true, attributeFilter: ["disabled", "hidden"] };
  new MutationObserver(rescue).observe(document.body, watched);
}

/** A list or a slider that was set with a pointer would keep the arrow keys from the moves. */
function releaseControls() {
  let byPointer = false;
  for (const type of ["pointerdown", "keydown"]) {
    const note = () => {
      byPointer = type === "pointerdown";
    };
    document.addEventListener(type, note, { capture: true });
  }
  document.addEventListener("change", ({ target }) => {
    const control = ":is(#game, .desk) :is(select, [type=range])";
    if (byPointer && target instanceof Element && target.matches(control)) focusScreenOf(target);
  });
}

export function guardFocus() {
  rescueFocus();
  releaseControls();
}
