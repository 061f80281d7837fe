/** @file The settings dialog, and what its choices do to the whole page. */

/** @import { View } from "../board/board.js" */
/** @import { Side, State } from "../engine/types.js" */

import { button, dialog, element, field, radio, typed } from "../dom.js";
import { isKeyOf, Saved } from "../storage.js";

/** The label of each choice, by setting. */
const CHOICES = {
  theme: { auto: "Automatic", light: "Light", dark: "Dark" },
  squares: { wood: "Wood", green: "Green", blue: "Blue" },
  boardSize: { fit: "Fit the screen", classic: "Classic (32 px)" },
  coordinates: { auto: "Usual", numeric: "Numeric", algebraic: "Algebraic", off: "Off" },
  motion: { auto: "Automatic", reduced: "Reduced" },
};

const settings = new Saved(
  "settings",
  { theme: "auto", squares: "wood", boardSize: "fit", coordinates: "auto", motion: "auto" },
  {
    theme: isKeyOf(CHOICES.theme),
    squares: isKeyOf(CHOICES.squares),
    boardSize: isKeyOf(CHOICES.boardSize),
    coordinates: isKeyOf(CHOICES.coordinates),
    motion: isKeyOf(CHOICES.motion),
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
  for (const group of form.querySelectorAll("fieldset")) {
    const name = /** @type {keyof typeof CHOICES} */ (group.dataset.setting);
    const labels = Object.entries(CHOICES[name]).map(([value, text]) =>
      element("label", "", radio(name, value), text),
    );
    group.append(element("div", "segments", ...labels));
  }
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
