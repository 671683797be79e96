// The part of a form that chooses the rules. It is drawn from `GET /v1/rules`, so a new option
// on the server appears here by itself.

import { rankName } from "../cards/names.js";
import { chooser } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { capitalised } from "../ui/words.js";

/** @param {Api.Catalogue} catalogue */
export function rulesForm({ presets, options, default_preset }) {
  /** @type {{ preset: string, rules: import("../ui/terms.js").RuleValues }} */
  const chosen = { preset: default_preset, rules: {} };

  /** @param {Api.Option} option */
  function control({ name, type, choices }) {
    if (type === "boolean") {
      const box = h("input", { type: "checkbox", role: "switch" });
      box.onchange = () => set(name, box.checked);
      return box;
    }
    const ranks = choices.map((rank) => h("option", { value: rank }, capitalised(rankName(rank))));
    const select = h("select", {}, h("option", { value: "" }, "None"), ranks);
    select.onchange = () => set(name, select.value || null);
    return select;
  }
  const controls = options
    .filter(({ type }) => type === "boolean" || type === "rank")
    .map((option) => ({ option, input: control(option) }));

  /** @type {(name: string, value: boolean | string | null) => void} */
  function set(name, value) {
    chosen.rules[name] = value;
    showValues();
  }

  /** @param {string} name */
  function usePreset(name) {
    chosen.preset = name;
    chosen.rules = { ...presets.find((each) => each.name === name)?.rules };
    showValues();
  }

  function showValues() {
    const { rules } = chosen;
    for (const { option, input } of controls) {
      if (input instanceof HTMLInputElement) {
        input.checked = rules[option.name] === true;
        continue;
      }
      const taken = options
        .filter((other) => other !== option && rules[other.name])
        .filter((other) => !option.may_share_with.includes(other.name))
        .flatMap((other) => [rules[other.name], ...other.takes_ranks]);
      if (taken.includes(rules[option.name])) rules[option.name] = null;
      for (const each of input.options) each.disabled = taken.includes(each.value);
      input.value = String(rules[option.name] ?? "");
    }
  }

  usePreset(default_preset);
  const rows = controls.map(({ option: { title, description }, input }) =>
    h("label", { class: "option" }, h("span", {}, title, h("small", {}, description)), input),
  );
  const fields = [
    chooser("Rules", "preset", presets, default_preset, usePreset),
    h("details", {}, h("summary", {}, "House rules"), rows),
  ];
  return { fields, chosen };
}
