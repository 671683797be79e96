// A card is two letters, rank then suit: `TD` is the ten of diamonds.

import { listed } from "../ui/words.js";

/** @type {Record<string, string>} */
const WORDS = { T: "10", J: "jack", Q: "queen", K: "king", A: "ace" };
/** @type {Record<string, string>} */
const SUITS = { C: "clubs", D: "diamonds", H: "hearts", S: "spades" };

/** @type {(card: string) => string} */
export const rankOf = (card) => card.charAt(0);

/** @type {(card: string) => string} */
export const suitOf = (card) => card.charAt(1);

/** @type {(rank: string) => string} */
export const rankSign = (rank) => (rank === "T" ? "10" : rank);

/** @type {(rank: string) => string} */
export const rankName = (rank) => WORDS[rank] ?? rank;

/** @type {(card: string) => string} */
export const cardName = (card) => `${rankName(rankOf(card))} of ${SUITS[suitOf(card)]}`;

/** @type {(cards: string[]) => string} */
export const cardNames = (cards) => listed(cards.map(cardName));

/**
 * Cards of one rank: "the 9 of hearts", or "three jacks".
 * @param {string[]} cards
 */
export function playName(cards) {
  const [first = ""] = cards;
  if (cards.length === 1) return `the ${cardName(first)}`;
  return `${["two", "three", "four"][cards.length - 2]} ${rankName(rankOf(first))}s`;
}

/**
 * The order in which the API lists a hand.
 * @param {string[]} cards
 */
export function sorted(cards) {
  const height = (/** @type {string} */ card) => "23456789TJQKA".indexOf(rankOf(card));
  return cards.toSorted((a, b) => height(a) - height(b) || a.localeCompare(b));
}
