// A table's rules in words.

import { rankForms } from "../cards/names.js";
import { h } from "./dom.js";
import { duration } from "./formats.js";
import { t } from "./messages.js";

/** @typedef {Record<string, boolean | string | null>} RuleValues */

/** @type {(table: Api.Table, catalogue: Api.Catalogue) => string} */
export function rulesTitle(table, catalogue) {
  const preset = catalogue.presets.find((each) => each.name === table.preset);
  if (!preset) return t("rules.house");
  /** @type {RuleValues} */
  const usual = preset.rules;
  const changed = Object.entries(table.rules).some(([name, value]) => usual[name] !== value);
  return changed ? t("rules.changed", { preset: preset.title }) : preset.title;
}

/** @type {(table: Api.Table, catalogue: Api.Catalogue) => HTMLElement} */
export function termsOf(table, catalogue) {
  /** @type {RuleValues} */
  const rules = table.rules;
  const terms = catalogue.options.flatMap(({ name, title, description }) => {
    const value = rules[name];
    if (!value) return [];
    if (value === true) return [[title, description]];
    return [[t("rules.with_rank", { option: title, rank: rankForms(value) }), description]];
  });
  const seconds = table.turn_seconds;
  if (seconds)
    terms.push([t("rules.clock"), t("rules.clock.about", { duration: duration(seconds) })]);
  if (table.rated) terms.push([t("rules.rated"), t("rules.rated.about")]);
  if (table.practice) terms.push([t("rules.practice"), t("rules.practice.about")]);
  const pairs = terms.flatMap(([title, text]) => [h("dt", {}, title), h("dd", {}, text)]);
  return h("dl", { class: "terms" }, pairs);
}
