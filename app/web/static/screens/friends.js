// Friends. Names are not unique, so a player is found by a link that holds their id.

import { linkTo } from "../api/address.js";
import { onNews, SOON } from "../api/follow.js";
import { me } from "../api/identity.js";
import { go, routeFor } from "../routes.js";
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
import { hint, listPanel, page, panel, playerRow } from "../ui/layout.js";
import { counted } from "../ui/words.js";

/** @import { Client } from "../api/client.js" */
/** @import { Visit } from "../routes.js" */

/** @type {(player: Api.Player) => string} */
const record = (player) => `${player.xp} XP, ${counted(player.wins, "win")}`;

/** @param {Visit} visit */
export async function friendsScreen({ root, api }) {
  const lists = h("div", { class: "news" });
  const byLink = form(
    (field) => go(routeFor(field("friend"), "friend")),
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
    const [friends, incoming, outgoing, blocked] = await Promise.all([
      api.friends("friend"),
      api.friends("incoming"),
      api.friends("outgoing"),
      api.blocked(),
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
      listPanel(
        "Blocked",
        blocked.map((each) =>
          playerRow(
            each,
            "",
            button("Unblock", () => api.unblock(each.id).then(refresh)),
          ),
        ),
      ),
    );
    // A withdrawn or declined request causes no inbox item, so poll while any is open.
    return incoming.length + outgoing.length > 0 ? SOON : null;
  };
  await onNews(api, refresh);
}

/** @type {(api: Client, player: Api.Player, refresh: () => Promise<unknown>) => HTMLElement} */
export function requestRow(api, player, refresh) {
  return playerRow(
    player,
    record(player),
    button("Accept", () => api.addFriend(player.id).then(refresh), PRIMARY),
    iconButton("close", `Decline ${player.name}`, () => api.removeFriend(player.id).then(refresh)),
  );
}
