// How a game ended, and what to do next.

import { go } from "../routes.js";
import { button, link, PRIMARY } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { avatar, hint, list, row } from "../ui/layout.js";
import { toast } from "../ui/notices.js";
import { capitalised, ordinal, seatName } from "../ui/words.js";

/** @import { Client } from "../api/client.js" */

/** @type {(api: Client, game: Api.Game) => HTMLElement} */
export function resultPanel(api, game) {
  const { you, result } = game;
  const rematch = async () => go(`/game/${(await api.act(game.id, "rematch")).id}`);
  const order = (result?.order ?? []).flatMap((seat) => game.seats[seat] ?? []);
  const won = you !== null && you.seat === result?.winner && !you.taken_over;
  return h(
    "section",
    { class: "result panel", "data-key": "result", "data-won": won, "aria-label": "Result" },
    h("img", { src: "static/palace.svg", alt: "" }),
    h("h2", { tabindex: -1 }, headline(game)),
    you && you.xp_won > 0 && h("p", { class: "xp" }, `+${you.xp_won} XP`),
    hint(remark(game)),
    list(order.map((seat, index) => placeRow(api, game, seat, index + 1))),
    h("p", { role: "status" }, you && game.rematch_id && "A rematch is waiting for you."),
    h(
      "div",
      { class: "buttons" },
      you && button(game.rematch_id ? "Join the rematch" : "Rematch", rematch, PRIMARY),
      link("Replay", `/replay/${game.id}`),
      link("Top list", "/top"),
    ),
  );
}

/** @param {Api.Game} game */
export function headline(game) {
  const { you, result } = game;
  const winner = game.seats[result?.winner ?? -1];
  if (!result || !winner) return `Game ${game.status}`;
  if (!you) return `${seatName(game, winner)} won`;
  if (you.seat === result.winner) return you.taken_over ? "Your stand-in won" : "You won!";
  if (you.seat === result.loser) return "You lost";
  return `You came ${ordinal(result.order.indexOf(you.seat) + 1)}`;
}

/** @param {Api.Game} game */
function remark(game) {
  if (game.status === "abandoned") return "Everyone left the table.";
  if (game.status === "interrupted") return `Nobody wins after ${game.moves_played} moves.`;
  if (game.practice) return "A practice game earns no experience points.";
  return game.you?.xp_won === 0 ? "Experience points go to the first player out." : "";
}

/** @type {(api: Client, game: Api.Game, seat: Api.Occupant, place: number) => HTMLElement} */
function placeRow(api, game, seat, place) {
  const { player } = seat;
  const isOwn = seat.seat === game.you?.seat;
  const befriend = async (/** @type {string} */ id) => {
    const { status, name } = await api.addFriend(id);
    toast(status === "friend" ? `You and ${name} are friends.` : `Request sent to ${name}.`);
  };
  return row(
    {
      key: seat.seat,
      badge: avatar(player),
      title: seatName(game, seat),
      detail: player && seat.computer ? "Taken over" : capitalised(seat.computer ?? ""),
    },
    game.you && player && !isOwn && button("Add friend", () => befriend(player.id)),
    h("b", { class: place === 1 ? "tag gold" : "tag" }, ordinal(place)),
  );
}
