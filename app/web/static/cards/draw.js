// Cards, drawn on a grid of 100 by 140. The suits and figures are in index.html.

import { h, svg } from "../ui/dom.js";
import { rankOf, rankSign, suitOf } from "./names.js";

// Pips, as x and y. Those in `mirrored` are repeated upside down on the lower half.
/** @type {Record<string, { mirrored: string, single?: string }>} */
const PIPS = {
  2: { mirrored: "50,38" },
  3: { mirrored: "50,36", single: "50,70" },
  4: { mirrored: "39,40 61,40" },
  5: { mirrored: "39,40 61,40", single: "50,70" },
  6: { mirrored: "39,36 61,36", single: "39,70 61,70" },
  7: { mirrored: "39,34 61,34", single: "39,70 61,70 50,52" },
  8: { mirrored: "39,34 61,34 50,52", single: "39,70 61,70" },
  9: { mirrored: "39,28 61,28 39,55 61,55", single: "50,70" },
  T: { mirrored: "39,28 61,28 39,57 61,57 50,42" },
};

const FACES = {
  full: fullFace,
  /** @type {(card: string) => SVGElement[]} */
  small: (card) => [rank(card, 50, 66, 70), pip(card, 50, 104, 54)],
  /** @type {(card: string) => SVGElement[]} For a card that is mostly under another. */
  foot: (card) => [rank(card, 30, 131, 52), pip(card, 74, 114, 36)],
};

/** @typedef {keyof typeof FACES} Face */

/**
 * @param {string} card
 * @param {Face} [face]
 */
export function cardFace(card, face = "full") {
  const colour = "DH".includes(suitOf(card)) ? "red" : "black";
  return h(
    "span",
    { class: `card ${colour}`, "data-card": card, "data-key": card },
    svg("svg", { viewBox: "0 0 100 140", "aria-hidden": true }, FACES[face](card)),
  );
}

export function cardBack() {
  return h("span", { class: "card back", "data-key": "back" });
}

/** @param {string} card */
function fullFace(card) {
  const layout = PIPS[rankOf(card)];
  const pips = (places = "") =>
    (places.match(/\S+/g) ?? []).map((place) => {
      const [x = 0, y = 0] = place.split(",").map(Number);
      return pip(card, x, y, 18);
    });
  const isCourt = "JQK".includes(rankOf(card));
  const half = () => [
    isCourt && svg("use", { href: `#court-${rankOf(card)}` }),
    rank(card, 16, 29, 29),
    pip(card, 16, 43, 19),
    ...pips(layout?.mirrored),
  ];
  return [
    ...half(),
    svg("g", { transform: "rotate(180 50 70)" }, half()),
    ...pips(layout?.single),
    rankOf(card) === "A" && pip(card, 50, 70, 48),
  ];
}

/** @type {(card: string, x: number, y: number, size: number) => SVGElement} */
function rank(card, x, y, size) {
  const sign = rankSign(rankOf(card));
  const squeezed = sign.length > 1 && { textLength: size * 0.9, lengthAdjust: "spacingAndGlyphs" };
  return svg("text", { x, y, "font-size": size, ...squeezed }, sign);
}

/** @type {(card: string, x: number, y: number, size: number) => SVGElement} */
function pip(card, x, y, size) {
  const box = { x: x - size / 2, y: y - size / 2, width: size, height: size };
  return svg("use", { href: `#suit-${suitOf(card)}`, ...box });
}
