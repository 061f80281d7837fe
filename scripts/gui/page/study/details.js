/** @file The dialog that edits a game's usual tags. Its other tags are kept as they are. */

import { dialog, field, typed } from "../dom.js";
import { study } from "./study.js";

const TAGS = ["Black", "White", "Event", "Date"];

export function editDetails() {
  const form = typed("details-form", HTMLFormElement);
  const tags = { ...study.heading.tags };
  for (const name of TAGS) field(form, name).value = tags[name] ?? "";
  field(form, "Result").value = study.heading.result ?? "*";
  form.onsubmit = () => {
    for (const name of TAGS) {
      const value = field(form, name).value.trim();
      if (value) tags[name] = value;
      else delete tags[name];
    }
    study.setDetails({ tags, result: field(form, "Result").value.trim() || "*" });
  };
  dialog("details").showModal();
}
