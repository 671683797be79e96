// The screen that a device link opens. It signs this browser in as the link's player.

import { me, signIn } from "../api/identity.js";
import { ApiError } from "../api/request.js";
import { redirect } from "../routes.js";
import { ask } from "../ui/dialog.js";
import { toast } from "../ui/notices.js";

/** @import { Visit } from "../routes.js" */

/**
 * @param {Visit} visit
 * @param {string} token
 */
export async function deviceScreen({ api }, token) {
  history.replaceState(null, "", "#/device"); // the token should not stay in the address bar
  try {
    const player = await api.profile(token);
    const present = me();
    if (present?.id === player.id && (await isSignedIn(api))) {
      toast(`This device already plays as ${player.name}. Open the link on the other one.`);
    } else if (!present || present.id === player.id || (await mayReplace(present, player))) {
      // Exchange the link's token for a permanent one, so that the link works only once.
      const own = await api.newToken({ label: "Linked device", replace: true }, token);
      signIn({ ...player, token: own.token });
      toast(`You are playing as ${player.name}.`);
    }
  } catch (error) {
    if (!(error instanceof ApiError && error.status === 401)) throw error;
    toast("That link no longer works. Make a new one on the other device.");
  }
  redirect("/");
}

/** @type {(api: Visit["api"]) => Promise<boolean>} */
const isSignedIn = (api) => api.profile().then(Boolean, () => false);

/** @type {(present: { name: string }, arriving: { name: string }) => Promise<boolean>} */
function mayReplace(present, arriving) {
  return ask(
    `Play as ${arriving.name}?`,
    `This device plays as ${present.name}. Unless another device does too, that player will be lost.`,
    "Switch player",
  );
}
