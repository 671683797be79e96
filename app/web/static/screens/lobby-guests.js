// Inviting friends to a waiting table.

import { hasScreen } from "../routes.js";
import { button, link } from "../ui/controls.js";
import { hint, list, panel, playerRow } from "../ui/layout.js";
import { t } from "../ui/messages.js";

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
    if (game.seats.some(({ player }) => player?.id === friend.id))
      return playerRow(friend, t("lobby.here"));
    if (guests.invited.has(friend.id)) return playerRow(friend, t("lobby.invited"));
    return playerRow(
      friend,
      guests.declined.has(friend.id) ? t("lobby.declined") : "",
      button(t("lobby.invite"), () => api.invite(game.id, friend.id)),
    );
  });
  const none = [
    hint(t("lobby.no_friends")),
    hasScreen("friends") && link(t("lobby.add_friends"), "/friends"),
  ];
  return panel(t("lobby.invite_friends"), rows.length > 0 ? list(rows) : none);
}
