// The part of the profile that lists the player's devices, links more and signs them out.

import { linkTo } from "../api/address.js";
import { signOut } from "../api/identity.js";
import { go } from "../routes.js";
import { button, shareField } from "../ui/controls.js";
import { ask } from "../ui/dialog.js";
import { h, update } from "../ui/dom.js";
import { hint, list, panel, row } from "../ui/layout.js";
import { duration } from "../ui/words.js";

const LINK_SECONDS = 600;

/**
 * @param {import("../api/client.js").Client} api
 * @param {Api.Player} player
 */
export function devicesPanel(api, player) {
  const element = panel("Devices");
  /** @type {Api.IssuedToken | undefined} */
  let link;

  async function refresh() {
    const asked = link;
    const tokens = await api.tokens();
    if (asked !== link) return; // a link was made while the list loaded, so it is stale
    if (!tokens.some(({ id }) => id === link?.id)) link = undefined;
    update(
      element,
      h("h2", {}, "Devices"),
      list(tokens.map(tokenRow)),
      link && shareField("Open this on the other device", linkTo(`/device/${link.token}`)),
      link &&
        hint(`It works once, within ${duration(LINK_SECONDS)}. Whoever opens it plays as you.`),
      !link && button("Link another device", makeLink),
    );
  }

  async function makeLink() {
    link = await api.newToken({ label: "Unused link", expires_in: LINK_SECONDS });
    await refresh();
  }

  /** @param {Api.Token} token */
  function tokenRow({ id, label, current, created_at, expires_at }) {
    const title = current ? "This device" : (label ?? "First device");
    const action = current
      ? button("Sign out", () => signOutHere(id), { "aria-label": "Sign out this device" })
      : button(expires_at ? "Cancel" : "Sign out", () => api.revokeToken(id).then(refresh));
    return row(
      { key: id, title, detail: `Added ${new Date(created_at).toLocaleString()}` },
      action,
    );
  }

  /** @param {string} id */
  async function signOutHere(id) {
    const hasOther = (await api.tokens()).some((each) => !each.current && !each.expires_at);
    const consequence = hasOther
      ? "You can come back with a link from another of your devices."
      : `No other device plays as ${player.name}, so that player will be lost for good.`;
    if (!(await ask(`Sign ${player.name} out here?`, consequence, "Sign out here"))) return;
    await api.revokeToken(id);
    signOut();
    go("/");
  }

  return { element, refresh };
}
