// The player on this device, or the one that a site has sent to this tab or frame.

import { recall, remember } from "../storage.js";
import { apiAddress } from "./address.js";
import { embedding } from "./embedding.js";

/** @typedef {{ id: string, name: string, token: string }} Identity */

// One player for each API, so a link with another `?api=` never gets hold of this one's token.
const KEY = `player ${apiAddress}`;
const SITE_KEY = `site player ${apiAddress}`;

/**
 * An embedded table stores no player, since the other tables on its page share its storage.
 * @type {Identity | null}
 */
let framed = null;

/** @type {() => Identity | null} The player that this browser has when no site has sent one. */
export const ownPlayer = () => recall(KEY);

/** @type {() => Identity | null} */
const stored = () => (embedding ? framed : (recall(SITE_KEY, "sessionStorage") ?? ownPlayer()));

// All tabs share localStorage. Each keeps its own copy of the player, so that it goes on acting as
// the player that it shows until it is redrawn.
let present = stored();

export const me = () => present;

/** Switches to the player that another tab has stored. Returns true if the player changed. */
export function followOtherTabs() {
  const before = present?.token;
  present = stored();
  return present?.token !== before;
}

export function cameFromSite() {
  return embedding !== null || recall(SITE_KEY, "sessionStorage") !== null;
}

/**
 * Signs in a site's player for this tab only. The device's own player is not changed.
 * @param {Identity} player
 */
export function signInFromSite({ id, name, token }) {
  present = { id, name, token };
  if (embedding) framed = present;
  else remember(SITE_KEY, present, "sessionStorage");
}

/** Returns this tab to the device's own player. */
export function leaveSite() {
  remember(SITE_KEY, null, "sessionStorage");
  present = stored();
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

/** Signs out, but keeps the stored player if another tab has signed in a different one. */
export function signOut() {
  if (recall(KEY)?.token === present?.token) remember(KEY, null);
  present = stored();
}
