// The player on this device.

import { recall, remember } from "../storage.js";
import { apiAddress } from "./address.js";

/** @typedef {{ id: string, name: string, token: string }} Identity */

// One player for each API, so a link with another `?api=` never gets hold of this one's token.
const KEY = `player ${apiAddress}`;

/** @returns {Identity | null} */
export function me() {
  return recall(KEY);
}

/** @param {Identity} player */
export function signIn({ id, name, token }) {
  remember(KEY, { id, name, token });
}

export function signOut() {
  remember(KEY, null);
}
