/** @file The dialog that edits a game's usual tags. Its other tags are kept as they are. */

import { variantNamed } from "../app.js";
import { dialog, field, select, typed } from "../dom.js";
import { study } from "./study.js";

const TAGS = ["Black", "White", "Event", "Date"];

/** A tournament's own way to write a result, such as 4-6, stays among the choices. */
function listResults() {
  const { variant, result = "*" } = study.heading;
  const { black, white, draw } = variantNamed(variant)?.results ?? {};
  const labels = new Map([
    ["*", "No result"],
    [black, `Black wins (${black})`],
    [white, `White wins (${white})`],
    [draw, `Draw (${draw})`],
  ]);
  if (!labels.has(result)) labels.set(result, result);
  select("details-result").replaceChildren(
    ...[...labels].map(([value, label]) => new Option(label, value, false, value === result)),
  );
}

export function editDetails() {
  const form = typed("details-form", HTMLFormElement);
  const tags = { ...study.heading.tags };
  for (const name of TAGS) field(form, name).value = tags[name] ?? "";
  listResults();
  form.onsubmit = () => {
    for (const name of TAGS) {
      const value = field(form, name).value.trim();
      if (value) tags[name] = value;
      else delete tags[name];
    }
    study.setDetails({ tags, result: select("details-result").value });
  };
  dialog("details").showModal();
}
