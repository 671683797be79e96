// The screen that a device link opens. It signs this browser in as the link's player.

import { apiAddress } from "../api/address.js";
import { ownPlayer, signIn } from "../api/identity.js";
import { ApiError } from "../api/request.js";
import { hasOtherDevice, labelForThisDevice, revokeOwnDevice } from "../api/tokens.js";
import { redirect, rewriteAddress } from "../routes.js";
import { recall, remember } from "../storage.js";
import { ask } from "../ui/dialog.js";
import { t } from "../ui/messages.js";
import { toast } from "../ui/notices.js";

/** @import { Visit } from "../routes.js" */

const PENDING = `device link ${apiAddress}`;

/**
 * @param {Visit} visit
 * @param {string} given
 */
export async function deviceScreen({ api }, given) {
  // The token should not stay in the address bar, but Try again needs it after a network error.
  rewriteAddress("/device");
  const token = given || (recall(PENDING, "sessionStorage") ?? "");
  remember(PENDING, token, "sessionStorage");
  if (!(await unlessRefused(useLink(api, token).then(() => true)))) toast(t("device.dead_link"));
  remember(PENDING, null, "sessionStorage");
  redirect("/");
}

/** @type {(api: Visit["api"], token: string) => Promise<void>} */
async function useLink(api, token) {
  const player = await api.profile(token);
  // In a tab that came from a site, it is still the browser's own player that would be replaced.
  const present = ownPlayer();
  const tokens = present && (await unlessRefused(api.tokens(present.token)));
  if (present && tokens) {
    if (present.id === player.id) return toast(t("device.already", { name: player.name }));
    if (!(await mayReplace(present, player, hasOtherDevice(tokens)))) return;
  }
  // Exchange the link's token for a permanent one, so that the link works only once.
  const label = labelForThisDevice(await api.tokens(token));
  const own = await api.newToken({ label, replace: true }, token);
  signIn({ ...player, token: own.token });
  toast(t("device.welcome", { name: player.name }));
  // Otherwise the old player's other devices would still count this one as a way back in.
  if (present && tokens) await unlessRefused(revokeOwnDevice(api, present.token));
}

/**
 * Awaits a call, or gives null if its token no longer works.
 * @template Reply
 * @param {Promise<Reply>} asked
 */
async function unlessRefused(asked) {
  try {
    return await asked;
  } catch (error) {
    if (error instanceof ApiError && (error.status === 401 || error.code === "banned")) return null;
    throw error;
  }
}

/** @type {(present: { name: string }, arriving: { name: string }, isSafe: boolean) => Promise<boolean>} */
function mayReplace({ name }, arriving, isSafe) {
  return ask(
    t("device.switch.question", { name: arriving.name }),
    isSafe ? t("device.switch.safe", { name }) : t("device.switch.last", { name }),
    t("device.switch.yes"),
  );
}
