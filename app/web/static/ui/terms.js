// A table's rules in words.

import { rankForms } from "../cards/names.js";
import { h } from "./dom.js";
import { duration } from "./formats.js";
import { rulesInEffect } from "./idle-rules.js";
import { t, tIfKnown } from "./messages.js";

/** @typedef {Record<string, boolean | string | null>} RuleValues */
/**
 * A table, or a table that is yet to be made.
 * @typedef {Pick<Api.Table, "preset" | "rules" | "seat_count"> & Partial<Api.Table>} Terms
 */

/** @type {(table: Terms, catalogue: Api.Catalogue) => string} */
export function rulesTitle(table, catalogue) {
  const preset = catalogue.presets.find((each) => each.name === table.preset);
  if (!preset) return t("rules.house");
  /** @type {RuleValues} */
  const usual = preset.rules;
  // A large table has two decks whatever its rules are.
  const two_decks = table.rules.two_decks && table.seat_count <= catalogue.max_seats_with_one_deck;
  const chosen = { ...rulesInEffect(table), two_decks };
  const changed = Object.entries(chosen).some(([name, value]) => usual[name] !== value);
  return changed ? t("rules.changed", { preset: preset.title }) : preset.title;
}

/** @type {(table: Terms, catalogue: Api.Catalogue) => HTMLElement} */
export function termsOf(table, catalogue) {
  /** @type {RuleValues} */
  const rules = rulesInEffect(table);
  const terms = catalogue.options.flatMap(({ name, type, title, description }) => {
    const value = rules[name];
    if (!value) return [];
    if (value === true) return [[title, description]];
    if (type === "choice") {
      const about = tIfKnown(`option.${name}.${value}.about`) ?? description;
      return [[t("rules.with_value", { option: title, value: valueName(name, value) }), about]];
    }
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

/** @type {(option: string, value: string) => string} */
export const valueName = (option, value) => tIfKnown(`option.${option}.${value}`) ?? value;

/**
 * The name of the rules, and any cards beyond one plain deck. For a line in a list.
 * @type {(table: Terms, catalogue: Api.Catalogue) => string}
 */
export function rulesSummary(table, catalogue) {
  const { two_decks, jokers } = table.rules;
  const extras = [two_decks && t("option.two_decks"), jokers && t("option.jokers")];
  return [rulesTitle(table, catalogue), ...extras].filter(Boolean).join(" · ");
}
