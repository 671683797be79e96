// The part of the profile that lists the player's devices, links more and signs them out.

import { linkTo } from "../api/address.js";
import { signOut } from "../api/identity.js";
import {
  hasOtherDevice,
  LINKED_LABEL,
  revokeDevice,
  revokeOwnDevice,
  UNUSED_LABEL,
} from "../api/tokens.js";
import { go } from "../routes.js";
import { button, shareField } from "../ui/controls.js";
import { ask } from "../ui/dialog.js";
import { h, update } from "../ui/dom.js";
import { dateAndTime, duration } from "../ui/formats.js";
import { hint, list, panel, row } from "../ui/layout.js";
import { t } from "../ui/messages.js";

const LINK_SECONDS = 600;

/** @param {string | null} label */
function deviceName(label) {
  if (label === LINKED_LABEL) return t("devices.linked");
  if (label === UNUSED_LABEL) return t("devices.unused");
  return label ?? t("devices.first");
}

/**
 * @param {import("../api/client.js").Client} api
 * @param {Api.Player} player
 */
export function devicesPanel(api, player) {
  const element = panel(t("devices.title"));
  /** @type {Api.IssuedToken | undefined} */
  let link;

  async function refresh() {
    const asked = link;
    const tokens = await api.tokens();
    if (asked !== link) return; // a link was made while the list loaded, so it is stale
    if (!tokens.some(({ id }) => id === link?.id)) link = undefined;
    update(
      element,
      h("h2", {}, t("devices.title")),
      list(tokens.map(tokenRow)),
      link && shareField(t("devices.link.field"), linkTo(`/device/${link.token}`)),
      link && hint(t("devices.link.about", { duration: duration(LINK_SECONDS) })),
      !link && button(t("devices.link"), makeLink),
    );
  }

  async function makeLink() {
    link = await api.newToken({ label: UNUSED_LABEL, expires_in: LINK_SECONDS });
    await refresh();
  }

  /** @param {Api.Token} token */
  function tokenRow({ id, label, current, created_at, expires_at }) {
    const title = current ? t("devices.this") : deviceName(label);
    const action = current
      ? button(t("devices.sign_out"), signOutHere, {
          "aria-label": t("devices.sign_out.label"),
        })
      : button(expires_at ? t("common.cancel") : t("devices.sign_out"), () =>
          (expires_at ? api.revokeToken(id) : revokeDevice(api, id)).then(refresh),
        );
    return row(
      { key: id, title, detail: t("devices.added", { time: dateAndTime(created_at) }) },
      action,
    );
  }

  async function signOutHere() {
    const consequence = hasOtherDevice(await api.tokens())
      ? t("devices.sign_out.safe")
      : t("devices.sign_out.last", { name: player.name });
    if (
      !(await ask(
        t("devices.sign_out.question", { name: player.name }),
        consequence,
        t("devices.sign_out.yes"),
      ))
    )
      return;
    await revokeOwnDevice(api);
    signOut();
    go("/");
  }

  return { element, refresh };
}
