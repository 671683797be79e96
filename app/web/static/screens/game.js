// One address for the whole life of a game, so that a reload always finds it again.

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
  if (game.status === "lobby") game = await waitInLobby(visit, game);
  if (game.deck_hash) await play(visit, game);
  else visit.root.replaceChildren(problemPage("Everyone left this table before the deal."));
}
