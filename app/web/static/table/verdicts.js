// The coach's verdicts in words.

import { rankForms, rankOf } from "../cards/names.js";
import { h } from "../ui/dom.js";
import { percent } from "../ui/formats.js";
import { t } from "../ui/messages.js";
import { cardsIn } from "./narrate.js";

/**
 * A move in a sentence that advises it, says that it was chosen, or says that it was better.
 * @param {"advice" | "chose" | "better"} kind
 * @param {Api.Move} move
 * @param {Record<string, string>} [values]
 */
export function sentenceFor(kind, move, values) {
  if (move.type === "pickup" && move.face_up) {
    return t(`${kind}.pickup_with`, { rank: rankForms(rankOf(move.face_up)), ...values });
  }
  return t(`${kind}.${move.type}`, { ...cardsIn(move), ...values });
}

/** @type {(review: Api.Review) => Api.Decision[]} */
export const slipsOf = (review) => review.decisions.filter(({ label }) => label !== "good");

/** @type {(decision: Api.Decision) => HTMLElement} */
export const labelTag = ({ label }) =>
  h("b", { class: `tag ${label}` }, t(`review.label.${label}`));

/** @type {(decision: Api.Decision) => string} */
export const betterMove = ({ best, chance, loss }) =>
  sentenceFor("better", best, { best: percent(chance), made: percent(chance - loss) });

/** @type {(move: Api.Move) => string[]} */
export function cardsOf(move) {
  if (move.type === "play") return move.cards;
  if (move.type === "pickup") return move.face_up ? [move.face_up] : [];
  return "hand" in move ? [move.hand, move.face_up] : [];
}
