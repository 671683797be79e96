// The start page.

import { addressWasGiven, apiAddress } from "../api/address.js";
import { me } from "../api/identity.js";
import { cardFace } from "../cards/draw.js";
import { go, routeFor } from "../routes.js";
import { form, icon, link, submit, textField } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { hint, panel } from "../ui/layout.js";
import { showNews } from "./news.js";
import { playerForm } from "./sign-up.js";

/** @import { Visit } from "../routes.js" */

/** @param {Visit} visit */
export async function homeScreen(visit) {
  const { root, api } = visit;
  const playNow = async () => go(`/game/${(await api.create({ computers: ["medium"] })).id}`);
  const byCode = form(
    (field) => go(routeFor(field("code"), "join")),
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
          tile("bolt", "Quick match", "Rated, against people", "/quick"),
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
  if (me()) await showNews(visit, account, news);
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
