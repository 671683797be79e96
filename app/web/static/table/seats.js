// The seats: the one at the near edge of the table, and those across it.

import { serverNow } from "../api/request.js";
import { cardBack, cardFace } from "../cards/draw.js";
import { cardName, cardNames, rankOf } from "../cards/names.js";
import { h } from "../ui/dom.js";
import { avatar } from "../ui/layout.js";
import { capitalised, countdown, counted, ordinal } from "../ui/words.js";
import { HIDDEN } from "./scene.js";

/** @import { Face } from "../cards/draw.js" */
/** @import { Props } from "../ui/dom.js" */
/** @import { Input } from "./board.js" */
/** @import { Scene, Seat } from "./scene.js" */

/** @type {(scene: Scene, seat: Seat) => HTMLElement} */
export function farSeat(scene, seat) {
  const shown = scene.isReplay ? seat.hand : seat.hand.slice(0, 5);
  const count = counted(seat.hand.length, "card");
  const label = scene.isReplay ? `Hand: ${cardNames(seat.hand) || "empty"}` : `${count} in hand`;
  return h(
    "section",
    seatProps(scene, seat, "far"),
    nameplate(scene, seat),
    tableCards(seat, "small"),
    h(
      "div",
      { class: "held", role: "img", "aria-label": label, "data-place": `hand-${seat.seat}` },
      shown.map((card) => anyCard(card, "small")),
      !scene.isReplay && seat.hand.length > 0 && h("b", {}, String(seat.hand.length)),
    ),
  );
}

/** @type {(scene: Scene, seat: Seat, input?: Input) => HTMLElement} */
export function nearSeat(scene, seat, input) {
  const cards = seat.hand.map((card) => {
    const label = card === HIDDEN ? "Hidden card" : cardName(card);
    const props = { class: "slot", "data-key": card, "aria-label": label };
    if (!input) return h("div", { ...props, role: "img" }, anyCard(card, "full"));
    return h("button", { ...props, ...raisable([card], input) }, cardFace(card));
  });
  const hand = {
    class: "hand",
    role: "group",
    "aria-label": `Hand, ${counted(cards.length, "card")}`,
    "data-place": `hand-${seat.seat}`,
    "--count": cards.length,
  };
  return h(
    "section",
    seatProps(scene, seat, "near"),
    nameplate(scene, seat),
    tableCards(seat, "full", input),
    h("div", hand, cards),
  );
}

/** @type {(scene: Scene, seat: Seat, side: string) => Props} */
function seatProps(scene, seat, side) {
  return {
    class: `seat ${side}`,
    "data-key": seat.seat,
    "data-active": scene.toAct.includes(seat.seat),
    "data-out": seat.place !== null,
    "aria-label": seat.seat === scene.you ? "Your seat" : seat.name,
  };
}

/** @type {(scene: Scene, seat: Seat) => HTMLElement} */
function nameplate(scene, seat) {
  const text = h("div", {}, h("bdi", {}, seat.name), standing(scene, seat));
  return h("div", { class: "nameplate" }, avatar(seat.computer ? null : seat.player), text);
}

/** @type {(scene: Scene, seat: Seat) => HTMLElement} */
function standing(scene, seat) {
  /** @type {(text: string, props?: Props) => HTMLElement} */
  const tag = (text, props) => h("small", props, text);
  if (seat.place) return tag(`${ordinal(seat.place)} place`, { class: "tag gold" });
  if (seat.player && seat.computer) return tag("Taken over", { class: "tag red" });
  if (scene.settingUp && seat.ready) return tag("Ready", { class: "tag" });
  if (seat.computer) return tag(capitalised(seat.computer));
  if (!scene.toAct.includes(seat.seat)) return tag("");
  if (!scene.deadline) return tag(scene.settingUp ? "Setting up" : "To play");
  const left = Math.max(0, Math.ceil((Date.parse(scene.deadline) - serverNow()) / 1000));
  return tag(countdown(left), { class: `tag ${left <= 10 ? "red" : "gold"}`, role: "timer" });
}

/** @type {(seat: Seat, face: Face, input?: Input) => HTMLElement} */
function tableCards(seat, face, input) {
  const positions = seat.faceUp.map((cards, position) => {
    const under = seat.faceDown[position];
    const props = {
      class: "slot",
      "data-place": `table-${seat.seat}-${position}`,
      "aria-label": positionName(cards, under, position),
    };
    const layers = [
      under && h("span", { class: "under", "data-key": "under" }, anyCard(under, "foot")),
      ...cards.map((card, layer) =>
        h("span", { class: "over", "data-key": card, "--layer": layer }, cardFace(card, face)),
      ),
      cards.length > 1 && h("b", { class: "count" }, `×${cards.length}`),
    ];
    if (!input) return h("div", { ...props, role: "img" }, layers);
    const flip = input.choice.flip(position);
    const use = flip
      ? { "data-inviting": true, onclick: () => input.send(flip) }
      : raisable(cards, input);
    return h("button", { ...props, ...use }, layers);
  });
  return h("div", { class: "positions", role: "group", "aria-label": "Table cards" }, positions);
}

/** @type {(cards: string[], under: string | null | undefined, position: number) => string} */
function positionName(cards, under, position) {
  const known = under && under !== HIDDEN ? `, ${cardName(under)} face down` : "";
  if (cards.length > 0) return `${cardNames(cards)}, face up${known}`;
  return under ? `Face-down card ${position + 1}${known}` : "Empty place";
}

/**
 * Cards that cannot be used are not `disabled`, so that the arrow keys can still read them out.
 * @type {(cards: string[], input: Input) => Props}
 */
function raisable(cards, { choice, tap }) {
  const allowed = choice.allows(cards);
  return {
    "aria-pressed": choice.isRaised(cards),
    "aria-disabled": !allowed,
    "data-dimmed": !allowed && choice.moves.length > 0,
    "data-rank": rankOf(cards[0] ?? ""),
    tabindex: allowed ? 0 : -1,
    onclick: () => allowed && tap(cards),
  };
}

/** @type {(card: string, face: Face) => HTMLElement} */
const anyCard = (card, face) => (card === HIDDEN ? cardBack() : cardFace(card, face));
