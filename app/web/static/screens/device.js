// The screen that a device link opens. It signs this browser in as the link's player.

import { ownPlayer, signIn } from "../api/identity.js";
import { ApiError } from "../api/request.js";
import { redirect } from "../routes.js";
import { ask } from "../ui/dialog.js";
import { t } from "../ui/messages.js";
import { toast } from "../ui/notices.js";
import { LINKED_LABEL } from "./devices.js";

/** @import { Visit } from "../routes.js" */

/**
 * @param {Visit} visit
 * @param {string} token
 */
export async function deviceScreen({ api }, token) {
  history.replaceState(null, "", "#/device"); // the token should not stay in the address bar
  try {
    const player = await api.profile(token);
    // In a tab that came from a site, it is still the browser's own player that would be replaced.
    const present = ownPlayer();
    if (present?.id === player.id && (await works(api, present.token))) {
      toast(t("device.already", { name: player.name }));
    } else if (!present || present.id === player.id || (await mayReplace(present, player))) {
      // Exchange the link's token for a permanent one, so that the link works only once.
      const own = await api.newToken({ label: LINKED_LABEL, replace: true }, token);
      signIn({ ...player, token: own.token });
      toast(t("device.welcome", { name: player.name }));
    }
  } catch (error) {
    if (!(error instanceof ApiError && error.status === 401)) throw error;
    toast(t("device.dead_link"));
  }
  redirect("/");
}

/** @type {(api: Visit["api"], token: string) => Promise<boolean>} */
const works = (api, token) => api.profile(token).then(Boolean, () => false);

/** @type {(present: { name: string }, arriving: { name: string }) => Promise<boolean>} */
function mayReplace(present, arriving) {
  return ask(
    t("device.switch.question", { name: arriving.name }),
    t("device.switch.about", { name: present.name }),
    t("device.switch.yes"),
  );
}
