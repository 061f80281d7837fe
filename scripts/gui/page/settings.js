/** @file The settings dialog, and what its choices do to the whole page. */

/** @import { State } from "./engine/types.js" */

import { button, dialog, element, field, radio, typed } from "./dom.js";
import { oneOf, Saved } from "./storage.js";

/** The label of each choice, by setting. */
const CHOICES = {
  theme: { auto: "Automatic", light: "Light", dark: "Dark" },
  squares: { wood: "Wood", green: "Green", blue: "Blue" },
  boardSize: { fit: "Fit the screen", classic: "Classic (32 px)" },
  coordinates: { auto: "Usual", numeric: "Numeric", algebraic: "Algebraic", off: "Off" },
  motion: { auto: "Automatic", reduced: "Reduced" },
};

export const settings = new Saved(
  "settings",
  { theme: "auto", squares: "wood", boardSize: "fit", coordinates: "auto", motion: "auto" },
  Object.fromEntries(
    Object.entries(CHOICES).map(([name, all]) => [name, oneOf(...Object.keys(all))]),
  ),
);

/** @param {State} state */
export function notationOf(state) {
  const { coordinates } = settings.value;
  return coordinates === "numeric" || coordinates === "algebraic" ? coordinates : state.notation;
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
    const { dataset, style } = document.documentElement;
    Object.assign(dataset, {
      theme: theme === "auto" ? (prefersDark.matches ? "dark" : "light") : theme,
      motion: prefersStill.matches ? "reduced" : motion,
      squares,
      boardSize,
    });
    style.colorScheme = String(dataset.theme);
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
