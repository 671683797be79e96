// A table's rules in words, all of them taken from `GET /v1/rules`.

import { rankName } from "../cards/names.js";
import { h } from "./dom.js";
import { duration } from "./words.js";

/** @typedef {Record<string, boolean | string | null>} RuleValues */

/** @type {(table: Api.Table, catalogue: Api.Catalogue) => string} */
export function rulesTitle(table, catalogue) {
  const preset = catalogue.presets.find((each) => each.name === table.preset);
  if (!preset) return "House rules";
  /** @type {RuleValues} */
  const usual = preset.rules;
  const changed = Object.entries(table.rules).some(([name, value]) => usual[name] !== value);
  return changed ? `${preset.title} with house rules` : preset.title;
}

/** @type {(table: Api.Table, catalogue: Api.Catalogue) => HTMLElement} */
export function termsOf(table, catalogue) {
  /** @type {RuleValues} */
  const rules = table.rules;
  const terms = catalogue.options.flatMap(({ name, title, description }) => {
    const value = rules[name];
    if (!value) return [];
    return [[typeof value === "string" ? `${title}: ${rankName(value)}` : title, description]];
  });
  const seconds = table.turn_seconds;
  if (seconds) terms.push(["Clock", `${duration(seconds)} for each turn.`]);
  if (table.rated) terms.push(["Rated", "The result moves your rating."]);
  if (table.practice) terms.push(["Practice", "The cards may be fixed, and nothing is earned."]);
  const pairs = terms.flatMap(([title, text]) => [h("dt", {}, title), h("dd", {}, text)]);
  return h("dl", { class: "terms" }, pairs);
}
