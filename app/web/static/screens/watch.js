// The public tables.

import { link, PRIMARY } from "../ui/controls.js";
import { update } from "../ui/dom.js";
import { hint, list, page, panel, row } from "../ui/layout.js";
import { rulesTitle } from "../ui/terms.js";
import { company, counted } from "../ui/words.js";
import { isFree } from "./lobby.js";

/** @import { Visit } from "../routes.js" */

const REFRESH_MS = 10_000;

/** @param {Visit} visit */
export async function watchScreen({ root, api, catalogue }) {
  /** @param {Api.Game} game */
  const gameRow = (game) => {
    const free = game.seats.filter(isFree).length;
    const state = free ? counted(free, "free seat") : `move ${game.moves_played}`;
    const detail = `${rulesTitle(game, catalogue)}, ${state}`;
    return row(
      { key: game.id, title: company(game), detail },
      free ? link("Join", `/join/${game.code}`, PRIMARY) : link("Watch", `/game/${game.id}`),
    );
  };
  for (;;) {
    const rows = (await api.publicGames()).items.map(gameRow);
    const none = [hint("No public table is open just now."), link("Host a table", "/host")];
    update(root, page("Public tables", panel(null, rows.length > 0 ? list(rows) : none)));
    await new Promise((resolve) => setTimeout(resolve, REFRESH_MS));
  }
}
