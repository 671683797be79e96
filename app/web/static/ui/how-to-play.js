// How to play. This is prose for people: no move is ever decided from it.

import { cardBack, cardFace } from "../cards/draw.js";
import { effectsOf } from "../cards/effects.js";
import { JOKER, RANKS, rankForms } from "../cards/names.js";
import { h } from "./dom.js";
import { capitalised } from "./formats.js";
import { list } from "./layout.js";
import { t } from "./messages.js";

const TIPS = /** @type {const} */ (["face_up", "lowest", "save", "watch"]);
/** @type {{ cards: string[], text: import("./messages.js").Key, option: keyof Api.Rules }[]} */
const MOVES = [
  { cards: ["9C", "9D", "9S", "9H"], text: "help.special.four", option: "four_burns" },
  { cards: ["KC", "KD"], text: "help.special.stack", option: "stack" },
  { cards: [], text: "help.special.chance", option: "chance" },
];

/** @type {(tag: "ol" | "ul", texts: string[]) => HTMLElement} */
export const points = (tag, texts) =>
  h(
    tag,
    { class: "points" },
    texts.map((text) => h("li", {}, text)),
  );

/** @param {Api.Rules} rules */
export const steps = (rules) =>
  points("ol", [
    t(rules.swap ? "help.step.deal_and_swap" : "help.step.deal"),
    t("help.step.play"),
    t(rules.voluntary_pickup ? "help.step.pickup_at_will" : "help.step.pickup"),
    t("help.step.table"),
    t(rules.first_out_ends ? "help.step.first_out_ends" : "help.step.end"),
  ]);

export const tips = () =>
  points(
    "ul",
    TIPS.map((tip) => t(`help.tip.${tip}`)),
  );

/**
 * A picture and a few sentences for each special rank and move that these rules have.
 * @param {Api.Rules} rules
 */
export function specials(rules) {
  /** @type {(cards: HTMLElement[], text: string) => HTMLElement} */
  const sample = (cards, text) => h("li", {}, h("div", { class: "sample" }, cards), text);
  const ranks = [...RANKS]
    .filter((rank) => effectsOf(rank, rules).length > 0)
    .map((rank) => {
      const card = cardFace(rank + (rank === JOKER ? "R" : "S"), "full", rules);
      return sample([card], whatItDoes(rank, rules));
    });
  const moves = MOVES.filter(({ option }) => rules[option]).map(({ cards, text, option }) => {
    const isAtWill = option === "chance" && rules.chance_anytime;
    return sample(
      cards.length > 0 ? cards.map((card) => cardFace(card)) : [cardBack()],
      t(isAtWill ? "help.special.chance_at_will" : text),
    );
  });
  return list([...ranks, ...moves]);
}

/** @type {(rank: string, rules: Api.Rules) => string} */
function whatItDoes(rank, rules) {
  const effects = effectsOf(rank, rules);
  const alwaysFits = effects.some((each) => ["wild", "reset", "transparent"].includes(each));
  const keys = effects.map((effect) =>
    effect === "wild" && rank === "T" && rules.ten_obeys_lower ? "obeys_lower" : effect,
  );
  return [...keys, ...(alwaysFits ? [] : /** @type {const} */ (["must_fit"]))]
    .map((key) => capitalised(t(`help.effect.${key}`, { rank: rankForms(rank) })))
    .join(" ");
}
