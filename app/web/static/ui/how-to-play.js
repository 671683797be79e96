// How to play. This is prose for people: no move is ever decided from it.

import { cardBack, cardFace } from "../cards/draw.js";
import { h } from "./dom.js";
import { list } from "./layout.js";
import { t } from "./messages.js";

const STEPS = /** @type {const} */ (["deal", "play", "pickup", "table", "end"]);
const TIPS = /** @type {const} */ (["face_up", "lowest", "save", "watch"]);
/** @type {{ cards: string[], text: import("./messages.js").Key, option?: keyof Api.Rules }[]} */
const SPECIALS = [
  { cards: ["2H"], text: "help.special.two" },
  { cards: ["TS"], text: "help.special.ten" },
  { cards: ["7C", "7D", "7S", "7H"], text: "help.special.four", option: "four_burns" },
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

export const steps = () =>
  points(
    "ol",
    STEPS.map((step) => t(`help.step.${step}`)),
  );

export const tips = () =>
  points(
    "ul",
    TIPS.map((tip) => t(`help.tip.${tip}`)),
  );

/** @param {Api.Rules} [rules] To leave out what this table does not have. */
export function specials(rules) {
  const rows = SPECIALS.filter(({ option }) => !rules || !option || rules[option]).map((each) => {
    const cards = each.cards.length > 0 ? each.cards.map((card) => cardFace(card)) : [cardBack()];
    return h("li", {}, h("div", { class: "sample" }, cards), t(each.text));
  });
  return list(rows);
}
