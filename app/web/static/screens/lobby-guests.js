// Inviting friends to a waiting table.

import { button, link } from "../ui/controls.js";
import { hint, list, panel, playerRow } from "../ui/layout.js";

/** Tracks who is invited. The view does not say, so this is worked out from the table's events. */
export class Guests {
  /** @type {Map<string, number | null>} The seat that invited each, or null for a rematch. */
  invited = new Map();
  /** @type {Set<string>} */
  declined = new Set();

  /** @param {Api.Event} event */
  note(event) {
    if (event.type === "invited") this.invited.set(event.player_id, event.seat);
    if (event.type === "declined") this.declined.add(event.player_id);
    if (event.type === "declined" || event.type === "joined") {
      this.invited.delete(event.player_id ?? "");
    }
    if (event.type === "left") {
      for (const [guest, by] of this.invited) if (by === event.seat) this.invited.delete(guest);
    }
  }
}

/** @type {(api: import("../api/client.js").Client, game: Api.Game, friends: Api.Friend[], guests: Guests) => HTMLElement} */
export function invitePanel(api, game, friends, guests) {
  const rows = friends.map((friend) => {
    if (game.seats.some(({ player }) => player?.id === friend.id)) return playerRow(friend, "Here");
    if (guests.invited.has(friend.id)) return playerRow(friend, "Invited");
    return playerRow(
      friend,
      guests.declined.has(friend.id) ? "Declined" : "",
      button("Invite", () => api.invite(game.id, friend.id)),
    );
  });
  const none = [hint("Friends can be invited with one tap."), link("Add friends", "/friends")];
  return panel("Invite friends", rows.length > 0 ? list(rows) : none);
}
