// The felt, with the seats round it and the stock, the pile and the burned cards in the middle.

import { cardBack, cardFace } from "../cards/draw.js";
import { cardNames, rankForms } from "../cards/names.js";
import { icon } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { capitalised } from "../ui/formats.js";
import { t } from "../ui/messages.js";
import { farSeat, nearSeat } from "./seats.js";

/** @import { Child, Props } from "../ui/dom.js" */
/** @import { Stage } from "./stage.js" */

/**
 * How a player acts on the table. A spectator and a replay have none.
 * @typedef {object} Input
 * @property {import("./choice.js").Choice} choice
 * @property {(cards: string[]) => void} tap
 * @property {(move: Api.Move) => void} send
 */

const PILE_CARDS_SHOWN = 4;

/** @type {(stage: Stage, input?: Input) => Child[]} */
export function board(stage, input) {
  const { scene } = stage;
  // Turned so that the viewer sits at the near edge, and seat numbers go clockwise.
  const first = scene.you ?? 0;
  const [near, ...far] = [...scene.seats.slice(first), ...scene.seats.slice(0, first)];
  return [
    h(
      "div",
      { class: "opponents", "data-count": far.length },
      far.map((seat) => farSeat(scene, seat)),
    ),
    h("div", { class: "middle" }, heaps(stage, input), h("p", { class: "caption" }, stage.caption)),
    near && nearSeat(scene, near, input),
  ];
}

/**
 * What the pile asks for, such as "9 or higher".
 * @param {Api.NextCard} next
 */
function demand({ must_be, rank }) {
  return capitalised(t(`table.${must_be}`, { rank: rankForms(rank ?? "") }));
}

/** @type {(stage: Stage, input?: Input) => HTMLElement} */
function heaps({ scene, shout }, input) {
  const top = scene.pile.slice(-PILE_CARDS_SHOWN);
  const choice = input?.choice;
  // Tapping the pile or the stock picks up or takes a chance only when no card fits. Otherwise a
  // stray tap would be costly.
  const stuck = choice?.plays.length === 0 ? choice : undefined;
  /** @type {(move?: Api.Move) => Props} */
  const shortcut = (move) =>
    move ? { "data-inviting": true, onclick: () => input?.send(move) } : {};
  return h(
    "div",
    { class: "heaps" },
    heap("stock", scene.stock, "", shortcut(stuck?.find("chance")), [
      scene.stock > 0 && cardBack(),
    ]),
    heap(
      "pile",
      scene.pile.length,
      cardNames(top.toReversed()),
      shortcut(choice?.play ?? stuck?.pickup),
      top.map((card) => cardFace(card)),
    ),
    heap("burned", scene.burned, "", {}, [icon("flame")]),
    h(
      "p",
      { class: "demand" },
      scene.nextCard && h("span", { class: "tag" }, demand(scene.nextCard)),
      scene.direction < 0 && h("span", { class: "tag" }, t("table.reversed")),
    ),
    shout && h("strong", { class: `shout ${shout.tone}`, "data-key": shout.text }, shout.text),
  );
}

/** @type {(name: "stock" | "pile" | "burned", count: number, onTop: string, props: Props, cards: Child[]) => HTMLElement} */
function heap(name, count, onTop, props, cards) {
  const title = t(`table.${name}`);
  const label = t(onTop ? "table.pile.top" : `table.${name}.label`, { count, cards: onTop });
  return h(
    "div",
    { class: `heap ${name}`, role: "img", "aria-label": label, "data-empty": count === 0 },
    h("div", { class: "slot", "data-place": name, ...props }, cards),
    h("small", {}, `${title} `, h("b", {}, String(count))),
  );
}
