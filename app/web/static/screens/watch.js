// The public tables.

import { keepRefreshing } from "../api/follow.js";
import { me } from "../api/identity.js";
import { link, PRIMARY } from "../ui/controls.js";
import { update } from "../ui/dom.js";
import { hint, list, page, pager, panel, row } from "../ui/layout.js";
import { rulesTitle } from "../ui/terms.js";
import { company, counted } from "../ui/words.js";
import { isFree } from "./lobby-seats.js";

/** @import { Visit } from "../routes.js" */

/** @param {Visit} visit */
export async function watchScreen({ root, api, catalogue }) {
  /** @param {Api.Game} game */
  const gameRow = (game) => {
    const free = game.seats.filter(isFree).length;
    const state = free ? counted(free, "free seat") : `move ${game.moves_played}`;
    const detail = `${rulesTitle(game, catalogue)}, ${state}`;
    const isOwn = game.seats.some(({ player }) => player && player.id === me()?.id);
    return row(
      { key: game.id, title: company(game), detail },
      free && !isOwn
        ? link("Join", `/join/${game.code}`, PRIMARY)
        : link(isOwn ? "Resume" : "Watch", `/game/${game.id}`),
    );
  };
  const tables = pager(20, refresh);
  async function refresh() {
    const games = await api.publicGames(tables.most);
    const some = [list(games.items.map(gameRow)), tables.more(games)];
    const none = [hint("No public table is open just now."), link("Host a table", "/host")];
    update(root, page("Public tables", panel(null, games.items.length > 0 ? some : none)));
  }
  await keepRefreshing(refresh);
}
