// A table that is waiting for players.

import { linkTo } from "../api/address.js";
import { followGame } from "../api/follow.js";
import { go } from "../routes.js";
import { button, iconButton, link, PRIMARY, shareField } from "../ui/controls.js";
import { h, update } from "../ui/dom.js";
import { avatar, hint, list, page, panel, playerRow, row } from "../ui/layout.js";
import { rulesTitle, termsOf } from "../ui/terms.js";
import { capitalised, counted, seatName } from "../ui/words.js";

/** @import { Visit } from "../routes.js" */

/**
 * Shows the lobby for as long as there is one, and gives the first view after it.
 * @param {Visit} visit
 * @param {Api.Game} game
 */
export async function waitInLobby(visit, game) {
  const { root, api, catalogue } = visit;
  /** @type {Set<string>} */
  const invited = new Set();
  const friends = game.you && !game.rated ? await api.friends("friend") : null;

  /** @param {Api.Game} view */
  const draw = (view) => {
    for (const event of view.events) {
      if (event.type === "invited") invited.add(event.player_id);
      if (event.type === "left" && event.player_id) invited.delete(event.player_id);
    }
    update(
      root,
      page(
        view.rated ? "Quick match" : "Waiting for players",
        !view.rated && codePanel(view),
        seatsPanel(visit, view),
        friends && invitePanel(visit, view, friends, invited),
        panel(rulesTitle(view, catalogue), termsOf(view, catalogue)),
      ),
    );
  };
  draw(game);
  // From the first event, since only the events tell who has been invited.
  for await (const view of followGame(api, { ...game, version: 0 })) {
    if (view.status !== "lobby") return view;
    draw(view);
  }
  return game;
}

/** @type {(table: Api.Table, seat: Api.Occupant, action?: import("../ui/dom.js").Child) => HTMLElement} */
export function seatRow(table, seat, action) {
  const badge = isFree(seat) ? h("span", { class: "avatar free" }) : avatar(seat.player);
  const detail = seat.seat === table.host ? "Host" : capitalised(seat.computer ?? "");
  return row({ key: seat.seat, badge, title: seatName(table, seat), detail }, action);
}

/** @type {(seat: Api.Occupant) => boolean} */
export const isFree = (seat) => !seat.player && !seat.computer;

/** @param {Api.Game} game */
function codePanel(game) {
  const letters = [...game.code].map((letter) => h("span", {}, letter));
  return panel(
    "Table code",
    h("p", { class: "code" }, letters),
    shareField("Link to this table", linkTo(`/join/${game.code}`)),
  );
}

/** @type {(visit: Visit, game: Api.Game) => HTMLElement} */
function seatsPanel({ api, catalogue }, game) {
  const isHost = game.you !== null && game.you.seat === game.host;
  const free = game.seats.filter(isFree).length;
  const rows = game.seats.map((seat) => {
    const removable = isHost && !isFree(seat) && seat.seat !== game.host;
    const remove = () => api.freeSeat(game.id, seat.seat);
    return seatRow(
      game,
      seat,
      removable && iconButton("close", `Remove ${seatName(game, seat)}`, remove),
    );
  });
  const computers = catalogue.computers.map(({ name, title }) =>
    button(`+ ${title}`, () => api.addComputer(game.id, name)),
  );
  const leave = async () => {
    await api.act(game.id, "leave");
    go("/");
  };
  const waiting = `The cards are dealt when the table is full: ${counted(free, "seat")} to go.`;
  return panel(
    "Players",
    list(rows),
    h("p", { class: "hint", role: "status" }, waiting),
    isHost &&
      h(
        "fieldset",
        {},
        h("legend", {}, "Add a computer"),
        h("div", { class: "buttons" }, computers),
      ),
    h(
      "div",
      { class: "buttons" },
      game.you ? button("Leave", leave) : link("Join", `/join/${game.code}`, PRIMARY),
      isHost &&
        game.seat_count - free >= catalogue.min_seats &&
        button("Start now", () => api.act(game.id, "start"), PRIMARY),
    ),
  );
}

/** @type {(visit: Visit, game: Api.Game, friends: Api.Friend[], invited: Set<string>) => HTMLElement} */
function invitePanel({ api }, game, friends, invited) {
  const rows = friends.map((friend) => {
    if (game.seats.some(({ player }) => player?.id === friend.id)) return playerRow(friend, "Here");
    if (invited.has(friend.id)) return playerRow(friend, "Invited");
    return playerRow(
      friend,
      "",
      button("Invite", () => api.invite(game.id, friend.id)),
    );
  });
  const none = [hint("Friends can be invited with one tap."), link("Add friends", "/friends")];
  return panel("Invite friends", rows.length > 0 ? list(rows) : none);
}
