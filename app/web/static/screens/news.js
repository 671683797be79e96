// What waits for the player on the start page: invitations, friend requests and open games.

import { onNews, SOON } from "../api/follow.js";
import { go } from "../routes.js";
import { button, iconButton, link, PRIMARY } from "../ui/controls.js";
import { h, update } from "../ui/dom.js";
import { avatar, listPanel, pager, playerRow, row } from "../ui/layout.js";
import { toast } from "../ui/notices.js";
import { rulesTitle } from "../ui/terms.js";
import { company, ordinal } from "../ui/words.js";
import { requestRow } from "./friends.js";

/** @import { Visit } from "../routes.js" */

/**
 * @param {Visit} visit
 * @param {HTMLElement} account
 * @param {HTMLElement} news
 */
export async function showNews(visit, account, news) {
  const { api } = visit;
  const open = pager(20, refresh);

  async function refresh() {
    const [player, games, invitations, requests] = await Promise.all([
      api.profile(),
      api.myGames("lobby,setup,playing", open.most),
      api.invitations(),
      api.friends("incoming"),
    ]);
    const points = h("b", {}, `${player.xp} XP`);
    const chip = { class: "button", href: "#/profile", title: "Your profile" };
    update(account, h("a", chip, avatar(player), h("bdi", {}, player.name), points));
    update(
      news,
      listPanel(
        "Invitations",
        invitations.map((each) => invitationRow(visit, each, refresh)),
      ),
      listPanel(
        "Friend requests",
        requests.map((each) => requestRow(api, each, refresh)),
      ),
      listPanel("Your games", games.items.map(gameRow), open.more(games)),
    );
    // An offer that lapses causes no inbox item, so poll while any is shown.
    return invitations.length + requests.length > 0 ? SOON : null;
  }

  await onNews(api, (items) => {
    if (items.some(({ type }) => type === "removed")) toast("You have lost your seat at a table.");
    return refresh();
  });
}

/** @type {(visit: Visit, invitation: Api.Invitation, refresh: () => Promise<unknown>) => HTMLElement} */
function invitationRow({ api, catalogue }, { invited_by, table, code }, refresh) {
  const join = async () => go(`/game/${(await api.join(code)).id}`);
  const decline = () => api.decline(table.id).then(refresh);
  const element = playerRow(
    invited_by,
    table.rematch_of ? "Wants a rematch" : `Invites you to ${rulesTitle(table, catalogue)}`,
    table.rematch_of ? button("Play", join, PRIMARY) : link("See table", `/join/${code}`, PRIMARY),
    iconButton("close", `Decline ${invited_by.name}'s table`, decline),
  );
  element.dataset.key = table.id; // one player may invite to several
  return element;
}

/** @param {Api.Game} game */
function gameRow(game) {
  const others = company(game, game.you?.seat);
  const title = others && game.status !== "lobby" ? `With ${others}` : `Table ${game.code}`;
  return row(
    { key: game.id, title, detail: standing(game) },
    link("Resume", `/game/${game.id}`, game.you?.legal_moves.length ? PRIMARY : {}),
  );
}

/** @param {Api.Game} game */
function standing({ status, seats, you }) {
  const place = seats[you?.seat ?? -1]?.place;
  if (status === "lobby") return "Waiting for players";
  if (place) return `You are out, in ${ordinal(place)} place`;
  if (you?.taken_over) return "A computer is playing for you";
  return you?.legal_moves.length ? "Your turn" : "Their turn";
}
