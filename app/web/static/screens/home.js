// The start page.

import { addressWasGiven, apiAddress } from "../api/address.js";
import { onNews } from "../api/follow.js";
import { me } from "../api/identity.js";
import { cardFace } from "../cards/draw.js";
import { go } from "../routes.js";
import { form, icon, link, PRIMARY, submit, textField } from "../ui/controls.js";
import { h, update } from "../ui/dom.js";
import { avatar, hint, listPanel, panel, playerRow, row } from "../ui/layout.js";
import { rulesTitle } from "../ui/terms.js";
import { company } from "../ui/words.js";
import { requestRow } from "./friends.js";
import { playerForm } from "./sign-up.js";

/** @import { Visit } from "../routes.js" */

/** @param {Visit} visit */
export async function homeScreen({ root, api, catalogue }) {
  const playNow = async () => go(`/game/${(await api.create({ computers: ["medium"] })).id}`);
  const byCode = form(
    (field) => go(`/join/${field("code").replace(/\W/g, "")}`),
    h(
      "div",
      { class: "inline" },
      textField("Table code", { name: "code", autocapitalize: "characters", spellcheck: "false" }),
      submit("Find table", {}),
    ),
  );
  const account = h("div", { class: "account" });
  const news = h("div", { class: "news", "aria-live": "polite" });
  root.append(
    h(
      "div",
      { class: "page home" },
      h(
        "div",
        { class: "welcome" },
        masthead(),
        account,
        addressWasGiven && hint(`Server: ${apiAddress}`),
      ),
      h(
        "div",
        { class: "form" },
        playerForm(api, playNow, submit("Play the computer", { class: "button primary large" })),
        news,
        h(
          "nav",
          { class: "tiles", "aria-label": "Ways to play" },
          tile("computer", "Custom game", "Opponents and rules", "/computer"),
          tile("people", "Host a table", "Play with friends", "/host"),
          tile("bolt", "Quick match", "Rated, against anyone", "/quick"),
          tile("eye", "Public tables", "Watch or join", "/watch"),
        ),
        panel(null, byCode),
        h(
          "nav",
          { class: "buttons", "aria-label": "More" },
          link("How to play", "/help"),
          link("Top list", "/top"),
          link("Friends", "/friends"),
        ),
      ),
    ),
  );
  if (!me()) return;

  const refresh = async () => {
    const [player, games, invitations, requests] = await Promise.all([
      api.profile(),
      api.myGames("lobby,setup,playing", 100),
      api.invitations(),
      api.friends("incoming"),
    ]);
    const points = h("b", {}, `${player.xp} XP`);
    const chip = { class: "button", href: "#/profile", title: "Your profile" };
    update(account, h("a", chip, avatar(player), h("bdi", {}, player.name), points));
    const invited = invitations.map(({ invited_by, table, code }) =>
      playerRow(
        invited_by,
        `Invites you to ${rulesTitle(table, catalogue)}`,
        link("See table", `/join/${code}`, PRIMARY),
      ),
    );
    update(
      news,
      listPanel("Invitations", invited),
      listPanel(
        "Friend requests",
        requests.map((each) => requestRow(api, each, refresh)),
      ),
      listPanel("Your games", games.items.map(gameRow)),
    );
  };
  await onNews(api, refresh);
}

function masthead() {
  const fan = ["2C", "TD", "JS", "QH", "KS"].map((card) => cardFace(card));
  return h(
    "header",
    { class: "masthead" },
    h("div", { class: "fan" }, fan),
    h("h1", {}, "Palace"),
    h("p", {}, "Beat the pile, burn it, and never be the last one holding cards."),
  );
}

/** @type {(picture: string, title: string, detail: string, route: string) => HTMLElement} */
function tile(picture, title, detail, route) {
  return h("a", { href: `#${route}` }, icon(picture), h("b", {}, title), h("small", {}, detail));
}

/** @param {Api.Game} game */
function gameRow(game) {
  const yourTurn = Boolean(game.you?.legal_moves.length);
  const others = company(game, game.you?.seat);
  let detail = yourTurn ? "Your turn" : "Their turn";
  if (game.status === "lobby") detail = "Waiting for players";
  if (game.you?.taken_over) detail = "A computer is playing for you";
  return row(
    {
      key: game.id,
      title: others && game.status !== "lobby" ? `With ${others}` : `Table ${game.code}`,
      detail,
    },
    link("Resume", `/game/${game.id}`, yourTurn ? PRIMARY : {}),
  );
}
