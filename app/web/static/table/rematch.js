// How the offer of a rematch stands, and what the viewer can do about it.

import { go } from "../routes.js";
import { button, link, PRIMARY } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { seatName } from "../ui/words.js";

/** @type {Record<string, string>} */
const CLOSED = {
  declined: "The rematch was declined.",
  withdrawn: "The offer of a rematch was withdrawn.",
  filled: "The rematch began without you.",
};

/**
 * @param {import("./aftermath.js").Aftermath} aftermath
 * @param {Api.Game} game
 */
export function rematchOffer({ api, refresh, isInvited }, game) {
  const { you, rematch } = game;
  if (!game.allow_rematch) return [];
  const ask = async () => go(`/game/${(await api.act(game.id, "rematch")).id}`);
  /** @type {(text: string, ...buttons: import("../ui/dom.js").Children) => HTMLElement[]} */
  const say = (text, ...buttons) => [
    h("p", { role: "status" }, text),
    h("div", { class: "buttons", "data-key": "rematch" }, ...buttons),
  ];
  const asker = game.seats[rematch?.by ?? -1];
  if (!rematch || !asker || rematch.status === "closed") {
    return you ? say(CLOSED[rematch?.reason ?? ""] ?? "", button("Rematch", ask, PRIMARY)) : [];
  }
  const there = link(you ? "Go to the rematch" : "Watch it", `/game/${rematch.game_id}`, PRIMARY);
  if (rematch.status === "started") return say("A rematch was dealt.", there);
  if (!you) return say(`${seatName(game, asker)} has asked for a rematch.`, there);
  if (!isInvited) {
    return say("A rematch is waiting for players.", button("Go to the rematch", ask, PRIMARY));
  }
  return say(
    `${seatName(game, asker)} wants a rematch.`,
    button("Join the rematch", ask, PRIMARY),
    button("Decline", () => api.decline(game.id).then(refresh)),
  );
}
