// The part of a form that chooses the rules. It is drawn from `GET /v1/rules`, so a new option
// on the server appears here by itself. If two options clash, it says so and changes neither.

import { rankForms, rankName } from "../cards/names.js";
import { recall, remember } from "../storage.js";
import { button, chooser } from "../ui/controls.js";
import { h, update } from "../ui/dom.js";
import { capitalised } from "../ui/formats.js";
import { t } from "../ui/messages.js";

/** @import { RuleValues } from "../ui/terms.js" */

/** @param {Api.Catalogue} catalogue */
export function rulesForm({ presets, options, groups, default_preset }) {
  const last = recall("rules");
  /** @type {string} */
  let preset = presets.some(({ name }) => name === last?.preset) ? last.preset : default_preset;
  /** @type {RuleValues} What the player has changed. It stays when the preset changes. */
  let changes = {};
  for (const { name } of options) if (name in (last?.rules ?? {})) changes[name] = last.rules[name];

  /** @type {() => RuleValues} */
  const usual = () => presets.find(({ name }) => name === preset)?.rules ?? {};
  const rows = options
    .filter(({ type }) => type === "boolean" || type === "rank")
    .map((option) => ({
      option,
      input: control(option, (value) => {
        if (value === usual()[option.name]) delete changes[option.name];
        else changes[option.name] = value;
        show();
      }),
      warning: h("small", { class: "clash" }),
    }));
  const summary = h("summary");
  const reset = h("div", { class: "buttons" });
  const sections = groups.map((group) =>
    h(
      "fieldset",
      {},
      h("legend", {}, group.title),
      group.options
        .flatMap((name) => rows.filter(({ option }) => option.name === name))
        .map(({ option: { title, description }, input, warning }) => {
          const text = h("span", {}, title, h("small", {}, description), warning);
          input.ariaLabel = title;
          return h("label", { class: "option" }, text, input);
        }),
    ),
  );
  const fold = h("details", { class: "house-rules" }, summary, reset, sections);

  function show() {
    const rules = { ...usual(), ...changes };
    for (const { option, input, warning } of rows) {
      if (input instanceof HTMLInputElement) input.checked = rules[option.name] === true;
      else input.value = String(rules[option.name] ?? "");
      warning.textContent = clashOf(option, options, rules);
      input.setCustomValidity(warning.textContent);
      if (warning.textContent) fold.open = true;
    }
    const count = Object.keys(rules).filter((name) => rules[name] !== usual()[name]).length;
    summary.textContent = count ? t("rules.changes", { count }) : t("rules.house");
    const undo = () => {
      changes = {};
      summary.focus();
      show();
    };
    update(reset, count > 0 && button(t("rules.undo"), undo));
  }

  /** @param {string} name */
  function usePreset(name) {
    preset = name;
    show();
  }

  /** The fields for a request. They are remembered for the next game. */
  function take() {
    remember("rules", { preset, rules: changes });
    return { preset, rules: changes };
  }

  show();
  return { fields: [chooser(t("rules.title"), "preset", presets, preset, usePreset), fold], take };
}

/** @type {(option: Api.Option, set: (value: boolean | string | null) => void) => HTMLInputElement | HTMLSelectElement} */
function control({ type, choices }, set) {
  if (type === "boolean") {
    const box = h("input", { type: "checkbox", role: "switch" });
    box.onchange = () => set(box.checked);
    return box;
  }
  const ranks = choices.map((rank) => h("option", { value: rank }, capitalised(rankName(rank))));
  const select = h("select", {}, h("option", { value: "" }, t("rules.no_rank")), ranks);
  select.onchange = () => set(select.value || null);
  return select;
}

/** @type {(option: Api.Option, options: Api.Option[], rules: RuleValues) => string} */
function clashOf(option, options, rules) {
  /** @type {(each: Api.Option) => string | undefined} */
  const rankOf = ({ name, takes_ranks }) => {
    const value = rules[name];
    return value === true ? takes_ranks[0] : value || undefined;
  };
  const rank = rankOf(option);
  const rival = options.find(
    (other) =>
      other !== option && rankOf(other) === rank && !option.may_share_with.includes(other.name),
  );
  if (!rank || !rival) return "";
  return t("rules.clash", { option: rival.title, rank: rankForms(rank) });
}
