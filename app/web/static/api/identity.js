// The player on this device, or the one that a site has sent to this tab.

import { recall, remember } from "../storage.js";
import { apiAddress } from "./address.js";

/** @typedef {{ id: string, name: string, token: string }} Identity */

// One player for each API, so a link with another `?api=` never gets hold of this one's token.
const KEY = `player ${apiAddress}`;
const SITE_KEY = `site player ${apiAddress}`;

/** @type {() => Identity | null} */
const stored = () => recall(SITE_KEY, "sessionStorage") ?? recall(KEY);

// Tabs share the storage. Each acts as the player that it shows, until it has been redrawn.
let present = stored();

export const me = () => present;

/** Takes up the player that another tab has switched to. True if there was one. */
export function followOtherTabs() {
  const before = present?.token;
  present = stored();
  return present?.token !== before;
}

export function cameFromSite() {
  return recall(SITE_KEY, "sessionStorage") !== null;
}

/**
 * For this tab alone, so the device's own player is left as it is.
 * @param {Identity} player
 */
export function signInFromSite({ id, name, token }) {
  present = { id, name, token };
  remember(SITE_KEY, present, "sessionStorage");
}

/** @param {Identity} player */
export function signIn({ id, name, token }) {
  present = { id, name, token };
  remember(SITE_KEY, null, "sessionStorage");
  remember(KEY, present);
}

/** @param {string} name */
export function noteName(name) {
  if (present && stored()?.token === present.token) signIn({ ...present, name });
}

/** A player that another tab has signed in meanwhile must not be thrown away. */
export function signOut() {
  if (recall(KEY)?.token === present?.token) remember(KEY, null);
  present = stored();
}
