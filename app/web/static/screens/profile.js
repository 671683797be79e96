// The player's own page: figures, name, past games and devices.

import { linkTo } from "../api/address.js";
import { cameFromSite, me, signIn, signOut } from "../api/identity.js";
import { go, reopen } from "../routes.js";
import { headline } from "../table/result.js";
import { button, form, link, shareField, submit, textField } from "../ui/controls.js";
import { ask } from "../ui/dialog.js";
import { h, update } from "../ui/dom.js";
import { hint, list, listPanel, page, panel, row } from "../ui/layout.js";
import { toast } from "../ui/notices.js";
import { company } from "../ui/words.js";

/** @import { Visit } from "../routes.js" */
/** @import { Client } from "../api/client.js" */

/** @param {Visit} visit */
export async function profileScreen({ root, api }) {
  const isOwn = !cameFromSite(); // a site manages its players itself
  const [player, ended, devices] = await Promise.all([
    api.profile(),
    api.myGames("finished,interrupted", 10),
    isOwn && devicesPanel(api),
  ]);
  const rename = form(
    async (field) => {
      signIn({ ...(await api.rename(field("name"))), token: me()?.token ?? "" });
      toast("Name saved.");
      reopen();
    },
    h(
      "div",
      { class: "inline" },
      textField("Your name", { name: "name", value: player.name }),
      submit("Save", {}),
    ),
  );
  const erase = async () => {
    const consequence = "Your name, points and friends go for good, on every device.";
    if (!(await ask("Delete your player?", consequence, "Delete"))) return;
    await api.deletePlayer();
    signOut();
    go("/");
  };
  const { xp, wins, games, rating } = player;
  const figures = Object.entries({ XP: xp, Wins: wins, Games: games, Rating: rating }).map(
    ([name, value]) => h("li", {}, h("b", {}, String(value)), name),
  );
  const past = ended.items.map((game) =>
    row(
      { key: game.id, title: headline(game), detail: `With ${company(game, game.you?.seat)}` },
      link("Replay", `/replay/${game.id}`),
    ),
  );
  root.append(
    page(
      "Your profile",
      panel(null, h("ul", { class: "figures" }, figures), isOwn && rename),
      devices,
      listPanel("Recent games", past),
      isOwn && button("Delete my player", erase),
    ),
  );
}

/** @param {Client} api */
async function devicesPanel(api) {
  const newLink = h("div", { class: "news" });
  const tokens = h("div");

  const showTokens = async () => {
    const rows = (await api.tokens()).map(({ id, label, current, created_at }) => {
      const revoke = async () => {
        await api.revokeToken(id);
        newLink.replaceChildren();
        await showTokens();
      };
      const title = current ? "This device" : (label ?? "First device");
      const detail = `Added ${new Date(created_at).toLocaleString()}`;
      return row({ key: id, title, detail }, !current && button("Sign out", revoke));
    });
    update(tokens, list(rows));
  };

  // The link gets a token of its own, which can be revoked without signing this device out.
  const makeLink = async () => {
    const { token } = await api.newToken("Device link");
    newLink.replaceChildren(
      shareField("Open this on the other device", linkTo(`/device/${token}`)),
      hint("Whoever has this link can play as you, until you sign it out here."),
    );
    await showTokens();
  };

  await showTokens();
  return panel("Devices", tokens, newLink, button("Link another device", makeLink));
}
