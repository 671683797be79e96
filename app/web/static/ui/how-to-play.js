// How to play. This is prose for people: no move is ever decided from it.

import { cardBack, cardFace } from "../cards/draw.js";
import { h } from "./dom.js";
import { list } from "./layout.js";

const STEPS = [
  "You get three cards face down, three face up and three in your hand. At most tables you may swap between your hand and the face-up cards before play.",
  "On your turn, play one or more cards of one rank, at least as high as the top of the pile. Aces are high. You draw back up to three while the stock lasts.",
  "If nothing fits, you pick up the whole pile.",
  "When your hand is gone, play your face-up cards. Then flip the face-down ones blind: one that does not fit costs you the pile.",
  "The first player out wins. The last one with cards loses.",
];
const TIPS = [
  "Put tens, twos and aces face up. You will need them at the end.",
  "Play your lowest cards first, all of a rank together.",
  "Save twos and tens until nothing else fits.",
  "Watch the next player's face-up cards, and play just too high for them.",
];
/** @type {{ cards: string[], text: string, option?: keyof Api.Rules }[]} */
const SPECIALS = [
  { cards: ["2H"], text: "A two goes on anything, and anything goes on a two." },
  { cards: ["TS"], text: "A ten burns the pile, and you play again. It need not be high enough." },
  {
    cards: ["7C", "7D", "7S", "7H"],
    text: "Four of a rank in a row burn the pile too.",
    option: "four_burns",
  },
  {
    cards: ["KC", "KD"],
    text: "Stacking: before play, lay a hand card on a face-up card of its rank, and draw a new one. Later the stack is played in one move.",
    option: "stack",
  },
  {
    cards: [],
    text: "The chance card: when nothing fits, you may turn up the top of the stock. If it fits, it is played. If not, you pick it up with the pile.",
    option: "chance",
  },
];

/** @type {(tag: "ol" | "ul", texts: string[]) => HTMLElement} */
export const points = (tag, texts) =>
  h(
    tag,
    { class: "points" },
    texts.map((text) => h("li", {}, text)),
  );

export const steps = () => points("ol", STEPS);

export const tips = () => points("ul", TIPS);

/** @param {Api.Rules} [rules] To leave out what this table does not have. */
export function specials(rules) {
  const rows = SPECIALS.filter(({ option }) => !rules || !option || rules[option]).map((each) => {
    const cards = each.cards.length > 0 ? each.cards.map((card) => cardFace(card)) : [cardBack()];
    return h("li", {}, h("div", { class: "sample" }, cards), each.text);
  });
  return list(rows);
}
