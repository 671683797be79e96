// A table that is waiting for players.

import { linkTo } from "../api/address.js";
import { connect } from "../api/client.js";
import { followGame, onNews } from "../api/follow.js";
import { cameFromSite } from "../api/identity.js";
import { hasScreen } from "../routes.js";
import { shareField } from "../ui/controls.js";
import { h, update } from "../ui/dom.js";
import { hint, page, panel } from "../ui/layout.js";
import { t } from "../ui/messages.js";
import { toastError } from "../ui/notices.js";
import { rulesTitle, termsOf } from "../ui/terms.js";
import { Guests, invitePanel } from "./lobby-guests.js";
import { seatsPanel } from "./lobby-seats.js";
import { computerOffer, leaveOnClose, leaveQueue, PATIENCE_MS } from "./queue.js";

/** @import { Visit } from "../routes.js" */

/**
 * Shows the lobby until the game leaves it, and returns the first view after that. If the player
 * loses their seat first, it returns a view with no `you`.
 * @param {Visit} visit
 * @param {Api.Game} first
 */
export async function waitInLobby(visit, first) {
  const { root, api, catalogue, signal } = visit;
  const guests = await rematchGuests(visit, first);
  const done = new AbortController();
  let game = first;
  /** @type {Api.Friend[] | null} */
  let friends = null;
  let isOverdue = false;

  function draw() {
    if (done.signal.aborted) return;
    const title = game.rematch_of ? t("lobby.waiting_rematch") : t("lobby.waiting");
    update(
      root,
      page(
        game.rated ? t("new.quick") : title,
        !game.rated && hasScreen("") && codePanel(game),
        seatsPanel(visit, game),
        isOverdue && computerOffer(visit, game),
        friends && invitePanel(api, game, friends, guests),
        panel(rulesTitle(game, catalogue), termsOf(game, catalogue)),
      ),
    );
  }

  if (game.you && game.rated) {
    signal.addEventListener("abort", () => leaveQueue(game), { signal: done.signal });
    addEventListener("pagehide", () => leaveOnClose(game), { signal: done.signal });
    setTimeout(() => {
      isOverdue = true;
      draw();
    }, PATIENCE_MS);
  } else if (game.you) {
    const whileHere = connect(AbortSignal.any([signal, done.signal]));
    onNews(whileHere, async () => {
      friends = await whileHere.friends("friend");
      draw();
    }).catch(toastError);
  }

  try {
    // From the first event, since only the events tell who has been invited.
    for await (game of followGame(api, { ...first, version: 0 })) {
      if (game.status !== "lobby" || (first.you && !game.you)) break;
      // Quick match may have moved the player to another table.
      if (game.id !== first.id) history.replaceState(null, "", `#/game/${game.id}`);
      for (const event of game.events) guests.note(event);
      if (game.you && !game.rated) await guests.loadNames(api);
      draw();
    }
    return game;
  } finally {
    done.abort();
  }
}

/**
 * The old game's players are invited to its rematch from the start.
 * @param {Visit} visit
 * @param {Api.Game} game
 */
async function rematchGuests({ api }, { rematch_of }) {
  const guests = new Guests();
  // It may have expired, or be hidden from a guest who did not play in it.
  const old = rematch_of ? await api.game(rematch_of).catch(() => null) : null;
  for (const { player } of old?.seats ?? []) if (player) guests.invited.set(player.id, null);
  return guests;
}

/** @param {Api.Game} game */
function codePanel(game) {
  const letters = [...game.code].map((letter) => h("span", {}, letter));
  return panel(
    t("lobby.code"),
    h("p", { class: "code" }, letters),
    // A link would open outside the site, where its tables do not exist.
    cameFromSite()
      ? hint(t("lobby.code.about"))
      : shareField(t("lobby.link"), linkTo(`/join/${game.code}`)),
  );
}
