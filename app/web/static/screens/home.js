// The start page.

import { addressWasGiven, apiAddress } from "../api/address.js";
import { me } from "../api/identity.js";
import { cardFace } from "../cards/draw.js";
import { go, routeFor } from "../routes.js";
import { form, icon, link, submit, textField } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { languageChooser } from "../ui/language.js";
import { hint, panel } from "../ui/layout.js";
import { t } from "../ui/messages.js";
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
      textField(t("lobby.code"), {
        name: "code",
        autocapitalize: "characters",
        spellcheck: "false",
      }),
      submit(t("home.find"), {}),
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
        addressWasGiven && hint(t("home.server", { address: apiAddress })),
      ),
      h(
        "div",
        { class: "form" },
        playerForm(api, playNow, submit(t("home.play"), { class: "button primary large" })),
        news,
        h(
          "nav",
          { class: "tiles", "aria-label": t("home.ways") },
          tile("computer", t("new.custom"), t("home.custom"), "/computer"),
          tile("people", t("new.host"), t("home.host"), "/host"),
          tile("bolt", t("new.quick"), t("home.quick"), "/quick"),
          tile("eye", t("watch.title"), t("home.watch"), "/watch"),
        ),
        panel(null, byCode),
        h(
          "nav",
          { class: "buttons", "aria-label": t("home.more") },
          link(t("help.title"), "/help"),
          link(t("top.title"), "/top"),
          link(t("friends.title"), "/friends"),
        ),
        languageChooser(),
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
    h("h1", {}, t("app.name")),
    h("p", {}, t("home.motto")),
  );
}

/** @type {(picture: string, title: string, detail: string, route: string) => HTMLElement} */
function tile(picture, title, detail, route) {
  return h("a", { href: `#${route}` }, icon(picture), h("b", {}, title), h("small", {}, detail));
}
