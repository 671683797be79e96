// How to play. This is prose for people: no move is ever decided from it.

import { cardFace } from "../cards/draw.js";
import { keyList } from "../table/menu.js";
import { h } from "../ui/dom.js";
import { hint, list, page, panel } from "../ui/layout.js";

/** @import { Visit } from "../routes.js" */

const STEPS = [
  "You get three cards face down, three face up and three in your hand. Before play you may swap between your hand and the face-up cards.",
  "On your turn, play one or more cards of one rank, at least as high as the top of the pile. Aces are high. You draw back up to three while the stock lasts.",
  "If nothing fits, you pick up the whole pile. Some tables let you take a chance on the top card of the stock first.",
  "When your hand is gone, play your face-up cards. Then flip the face-down ones blind: one that does not fit costs you the pile.",
  "The first player out wins. The last one with cards loses.",
];
const SPECIALS = [
  { cards: ["2H"], text: "A two goes on anything, and anything goes on a two." },
  { cards: ["TS"], text: "A ten goes on anything and burns the pile. You play again." },
  { cards: ["7C", "7D", "7S", "7H"], text: "At most tables, four of a rank in a row burn it too." },
];
const TIPS = [
  "Put tens, twos and aces face up. You will need them at the end.",
  "Play your lowest cards first, all of a rank together.",
  "Save twos and tens until nothing else fits.",
  "Watch the next player's face-up cards, and play just too high for them.",
];

/** @type {(tag: "ol" | "ul", texts: string[]) => HTMLElement} */
const points = (tag, texts) =>
  h(
    tag,
    { class: "points" },
    texts.map((text) => h("li", {}, text)),
  );

/** @param {Visit} visit */
export function helpScreen({ root }) {
  const specials = SPECIALS.map(({ cards, text }) =>
    h(
      "li",
      {},
      h(
        "div",
        { class: "sample" },
        cards.map((card) => cardFace(card)),
      ),
      text,
    ),
  );
  root.append(
    page(
      "How to play",
      panel("Get rid of your cards", points("ol", STEPS)),
      panel("Special cards", list(specials), hint("The menu at a table lists its house rules.")),
      panel("Tips", points("ul", TIPS)),
      panel("Keyboard", keyList()),
    ),
  );
}
