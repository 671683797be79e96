// How a game ended, and what to do next.

import { serverNow } from "../api/request.js";
import { isDeleted } from "../api/ties.js";
import { button, link } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { avatar, hint, list, pageOf, row } from "../ui/layout.js";
import { capitalised, ordinal, seatName, signed } from "../ui/words.js";
import { rematchOffer } from "./rematch.js";

/** @import { Aftermath } from "./aftermath.js" */

const TIES = { friend: "Friend", incoming: "", outgoing: "Request sent", blocked: "Blocked" };

/** @type {(aftermath: Aftermath, game: Api.Game) => HTMLElement} */
export function resultPanel(aftermath, game) {
  const { you, result } = game;
  const order = (result?.order ?? []).flatMap((seat) => game.seats[seat] ?? []);
  const won = you !== null && you.seat === result?.winner && !you.taken_over && !game.voided;
  const opensAt = Date.parse(game.reveal_at ?? "");
  const isSecret = opensAt > serverNow();
  const gains = [
    you?.xp_won && `+${you.xp_won} XP`,
    typeof you?.rating_change === "number" && `Rating ${signed(you.rating_change)}`,
  ].filter(Boolean);
  return h(
    "section",
    { class: "result panel", "data-key": "result", "data-won": won, "aria-label": "Result" },
    h("img", { src: "static/palace.svg", alt: "" }),
    h("h2", { tabindex: -1 }, headline(game)),
    h("p", { class: "xp", role: "status" }, gains.join(" · ")),
    hint(remark(game)),
    list(order.map((seat, index) => placeRow(aftermath, game, seat, index + 1))),
    rematchOffer(aftermath, game),
    isSecret && hint(`The replay opens on ${new Date(opensAt).toLocaleString()}.`),
    h(
      "div",
      { class: "buttons" },
      !isSecret && you && link("Review", `/review/${game.id}`),
      !isSecret && link("Replay", `/replay/${game.id}`),
      link("Top list", "/top"),
    ),
  );
}

/** @param {Api.Game} game */
function headline(game) {
  const { you, result } = game;
  const winner = game.seats[result?.winner ?? -1];
  if (game.voided) return "Game voided";
  if (!result || !winner) return `Game ${game.status}`;
  if (!you) return `${seatName(game, winner)} won`;
  if (you.seat === result.winner) return you.taken_over ? "Your stand-in won" : "You won!";
  if (you.seat === result.loser) return "You lost";
  return `You came ${ordinal(result.order.indexOf(you.seat) + 1)}`;
}

/** @param {Api.Game} game */
function remark(game) {
  if (game.voided) return "This game counts for nothing.";
  if (game.status === "abandoned") {
    const hasStayed = game.seats.some(({ player, computer }) => player && !computer);
    return hasStayed ? "Someone did not make their first move." : "Nobody was left to play.";
  }
  if (game.status === "interrupted") return `Nobody wins after ${game.moves_played} moves.`;
  if (game.practice) return "A practice game earns no experience points.";
  if (game.assisted) return "A game with hints earns no experience points.";
  const isBehind = game.you && game.you.seat !== game.result?.winner;
  return isBehind ? "Experience points go to the first player out." : "";
}

/** @type {(aftermath: Aftermath, game: Api.Game, seat: Api.Occupant, place: number) => HTMLElement} */
function placeRow({ api, ties, refresh }, game, seat, place) {
  const { player } = seat;
  const other = player && seat.seat !== game.you?.seat && !isDeleted(player) ? player : null;
  const tie = other && ties?.get(other.id);
  const playedBy = player && seat.computer ? "Taken over" : capitalised(seat.computer ?? "");
  return row(
    {
      key: seat.seat,
      badge: avatar(player),
      title: seatName(game, seat),
      detail: playedBy || (tie ? TIES[tie] : ""),
      href: pageOf(other),
    },
    other &&
      ties &&
      (!tie || tie === "incoming") &&
      button(tie ? "Accept friend" : "Add friend", () => api.addFriend(other.id).then(refresh)),
    h("b", { class: place === 1 ? "tag gold" : "tag" }, ordinal(place)),
  );
}
