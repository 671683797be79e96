// The player on this device, or the one that a site has sent to this tab.

import { recall, remember } from "../storage.js";
import { apiAddress } from "./address.js";

/** @typedef {{ id: string, name: string, token: string }} Identity */

// One player for each API, so a link with another `?api=` never gets hold of this one's token.
const KEY = `player ${apiAddress}`;
const SITE_KEY = `site player ${apiAddress}`;

/** @returns {Identity | null} */
export function me() {
  return recall(SITE_KEY, "sessionStorage") ?? recall(KEY);
}

export function cameFromSite() {
  return recall(SITE_KEY, "sessionStorage") !== null;
}

/**
 * For this tab alone, so the device's own player is left as it is.
 * @param {Identity} player
 */
export function signInFromSite({ id, name, token }) {
  remember(SITE_KEY, { id, name, token }, "sessionStorage");
}

/** @param {Identity} player */
export function signIn({ id, name, token }) {
  remember(SITE_KEY, null, "sessionStorage");
  remember(KEY, { id, name, token });
}

export function signOut() {
  remember(KEY, null);
}
