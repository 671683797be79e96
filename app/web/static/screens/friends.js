// Friends. Names are not unique, so a player is found by a link that holds their id.

import { linkTo } from "../api/address.js";
import { onNews } from "../api/follow.js";
import { me } from "../api/identity.js";
import { go, redirect } from "../routes.js";
import {
  button,
  form,
  iconButton,
  PRIMARY,
  shareField,
  submit,
  textField,
} from "../ui/controls.js";
import { ask } from "../ui/dialog.js";
import { h, update } from "../ui/dom.js";
import { hint, list, listPanel, page, panel, playerRow } from "../ui/layout.js";
import { counted } from "../ui/words.js";
import { playerForm } from "./sign-up.js";

/** @import { Client } from "../api/client.js" */
/** @import { Visit } from "../routes.js" */

/** @type {(player: Api.Player) => string} */
const record = (player) => `${player.xp} XP, ${counted(player.wins, "win")}`;

/** @param {Visit} visit */
export async function friendsScreen({ root, api }) {
  const lists = h("div", { class: "news" });
  const byLink = form(
    (field) => go(`/friend/${field("friend").trim().split("/").at(-1)}`),
    h(
      "div",
      { class: "inline" },
      textField("A friend's link or id", { name: "friend" }),
      submit("Find", {}),
    ),
  );
  const adding = panel(
    "Add a friend",
    hint("Send them your link, or paste theirs. You are friends once both have said yes."),
    shareField("Your friend link", linkTo(`/friend/${me()?.id}`)),
    byLink,
  );
  root.append(page("Friends", lists, adding));

  const refresh = async () => {
    const [friends, incoming, outgoing] = await Promise.all([
      api.friends("friend"),
      api.friends("incoming"),
      api.friends("outgoing"),
    ]);
    /** @type {(player: Api.Player, detail: string) => HTMLElement} */
    const removable = (player, detail) => {
      const remove = async () => {
        const consequence = "You will not be able to invite each other.";
        if (!(await ask(`Remove ${player.name}?`, consequence, "Remove"))) return;
        await api.removeFriend(player.id);
        await refresh();
      };
      return playerRow(player, detail, iconButton("close", `Remove ${player.name}`, remove));
    };
    update(
      lists,
      listPanel(
        "Friend requests",
        incoming.map((each) => requestRow(api, each, refresh)),
      ),
      listPanel(
        "Your friends",
        friends.map((each) => removable(each, record(each))),
      ),
      listPanel(
        "Requests sent",
        outgoing.map((each) => removable(each, "No answer yet")),
      ),
    );
  };
  await onNews(api, refresh);
}

/** @type {(api: Client, player: Api.Player, refresh: () => Promise<void>) => HTMLElement} */
export function requestRow(api, player, refresh) {
  return playerRow(
    player,
    record(player),
    button("Accept", () => api.addFriend(player.id).then(refresh), PRIMARY),
    iconButton("close", `Decline ${player.name}`, () => api.removeFriend(player.id).then(refresh)),
  );
}

/**
 * Where a friend link leads.
 * @param {Visit} visit
 * @param {string} id
 */
export async function addFriendScreen({ root, api }, id) {
  if (!id || id === me()?.id) return redirect("/friends");
  const player = await api.player(id);
  const add = async () => {
    await api.addFriend(id);
    redirect("/friends");
  };
  const who = list([playerRow(player, record(player))]);
  root.append(page("Add a friend", panel(null, who, playerForm(api, add, submit("Add friend")))));
}
