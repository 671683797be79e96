// The coach's verdicts in words.

import { cardName, playName, rankName, rankOf } from "../cards/names.js";
import { h } from "../ui/dom.js";
import { capitalised, percent } from "../ui/words.js";

/**
 * Describes a move as advice, such as "play two jacks".
 * @param {Api.Move} move
 */
export function advice(move) {
  switch (move.type) {
    case "play":
      return `play ${playName(move.cards)}`;
    case "swap":
      return `swap the ${cardName(move.face_up)} for the ${cardName(move.hand)}`;
    case "stack":
      return `stack the ${cardName(move.hand)}`;
    case "ready":
      return "press Ready";
    case "chance":
      return "take a chance";
    case "flip":
      return "flip a card";
    default:
      return move.face_up ? `pick up with the ${rankName(rankOf(move.face_up))}` : "pick up";
  }
}

/** @type {(review: Api.Review) => Api.Decision[]} */
export const slipsOf = (review) => review.decisions.filter(({ label }) => label !== "good");

/** @type {(decision: Api.Decision) => HTMLElement} */
export const labelTag = ({ label }) => h("b", { class: `tag ${label}` }, capitalised(label));

/** @type {(decision: Api.Decision) => string} */
export const betterMove = ({ best, chance, loss }) =>
  `Better: ${advice(best)} (${percent(chance)} to win, not ${percent(chance - loss)}).`;
