// One address for the whole life of a game, so that a reload always finds it again.

import { ApiError } from "../api/request.js";
import { redirect } from "../routes.js";
import { toast } from "../ui/notices.js";
import { waitInLobby } from "./lobby.js";
import { play } from "./play.js";
import { problemPage } from "./trouble.js";

/** @import { Visit } from "../routes.js" */

/**
 * @param {Visit} visit
 * @param {string} id
 */
export async function gameScreen(visit, id) {
  let game = await visit.api.game(id);
  try {
    if (game.status === "lobby") game = await waitInLobby(visit, game);
  } catch (error) {
    // A private table is hidden from someone whom the host has removed.
    if (!(error instanceof ApiError && error.code === "not_found")) throw error;
    toast("You are no longer at that table.");
    return redirect("/");
  }
  if (game.deck_hash) await play(visit, game);
  else visit.root.replaceChildren(problemPage("Everyone left this table before the deal."));
}
