/** @import { Choices } from "../game/record.js" */

import { variantNamed } from "../app.js";
import { byId, element, setText } from "../dom.js";
import { counted } from "../text.js";

/** The intro screen's switches, one for each house rule that would change the chosen variant. */
export class HouseRules {
  #list = byId("house-rule-list");
  #variant = "";

  /** @param {Choices} choices */
  show({ variant, rules }) {
    if (variant !== this.#variant) {
      this.#variant = variant;
      this.#list.replaceChildren(...(variantNamed(variant)?.house_rules ?? []).map(ruleSwitch));
    }
    const chosen = rules.split(",");
    for (const box of this.#boxes) box.checked = chosen.includes(box.value);
    const count = this.#checked.length;
    const inUse = `${counted(count, "house rule")}, so no best score`;
    setText("house-rules-title", count > 0 ? inUse : "House rules");
  }

  /**
   * The rules that are switched on, less those that `variant` has anyway.
   * @param {string} variant
   */
  chosenFor(variant) {
    const offered = variantNamed(variant)?.house_rules.map(({ name }) => name);
    return this.#checked.filter((name) => offered?.includes(name)).join();
  }

  get #boxes() {
    return [...this.#list.querySelectorAll("input")];
  }

  get #checked() {
    return this.#boxes.filter((box) => box.checked).map((box) => box.value);
  }
}

/** @param {{name: string, title: string}} rule */
function ruleSwitch({ name, title }) {
  const box = Object.assign(document.createElement("input"), { type: "checkbox", value: name });
  box.role = "switch";
  return element("label", "switch", title, box);
}
