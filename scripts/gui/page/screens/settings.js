/** @file The settings dialog, and what its choices do to the whole page. */

/** @import { View } from "../board/board.js" */
/** @import { Side, State } from "../engine/types.js" */

import { button, dialog, field, typed } from "../dom.js";
import { oneOf, Saved } from "../storage.js";

const settings = new Saved(
  "settings",
  { theme: "auto", squares: "wood", boardSize: "fit", coordinates: "auto", motion: "auto" },
  {
    theme: oneOf("auto", "light", "dark"),
    squares: oneOf("wood", "green", "blue"),
    boardSize: oneOf("fit", "classic"),
    coordinates: oneOf("auto", "numeric", "algebraic", "off"),
    motion: oneOf("auto", "reduced"),
  },
);

/**
 * How to draw the board of `state`.
 * @param {State} state
 * @param {Side} bottom
 * @returns {View}
 */
export function boardView(state, bottom) {
  const { coordinates } = settings.value;
  const chosen = coordinates === "numeric" || coordinates === "algebraic";
  return {
    bottom,
    notation: chosen ? coordinates : state.notation,
    coordinates: coordinates !== "off",
  };
}

/** @param {() => void} onChange */
export function setUpSettings(onChange) {
  const form = typed("settings-form", HTMLFormElement);
  const prefersDark = matchMedia("(prefers-color-scheme: dark)");
  const prefersStill = matchMedia("(prefers-reduced-motion: reduce)");

  // The style sheets read these from attributes of the root element.
  const apply = () => {
    const { theme, squares, boardSize, motion } = settings.value;
    Object.assign(document.documentElement.dataset, {
      theme: theme === "auto" ? (prefersDark.matches ? "dark" : "light") : theme,
      motion: prefersStill.matches ? "reduced" : motion,
      squares,
      boardSize,
    });
  };
  apply();
  prefersDark.addEventListener("change", apply);
  prefersStill.addEventListener("change", apply);

  button("open-settings").addEventListener("click", () => {
    for (const [name, value] of Object.entries(settings.value)) field(form, name).value = value;
    dialog("settings").showModal();
  });
  form.addEventListener("change", ({ target }) => {
    if (target instanceof HTMLInputElement) settings.update({ [target.name]: target.value });
    apply();
    onChange();
  });
}
