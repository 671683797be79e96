// An account's tokens: one for each device, and short-lived ones in links that sign a device in.

/** @import { Client } from "./client.js" */

// Labels are stored in English, and translated when they are shown, since each of a player's
// devices may use a different language.
export const LINKED_LABEL = "Linked device";
export const UNUSED_LABEL = "Unused link";

// The first match counts, since a browser also names those that it descends from.
const BROWSERS = {
  Edge: /Edg/,
  Opera: /OPR/,
  Firefox: /Firefox|FxiOS/,
  Chrome: /Chrome|CriOS/,
  Safari: /Safari/,
};
const SYSTEMS = {
  iPhone: /iPhone/,
  iPad: /iPad/,
  Android: /Android/,
  Chromebook: /CrOS/,
  Windows: /Windows/,
  Mac: /Macintosh/,
  Linux: /Linux/,
};

/**
 * A label for this browser, such as "Firefox · Android", that none of the other tokens has.
 * @param {Api.Token[]} others
 */
export function labelForThisDevice(others) {
  const names = [BROWSERS, SYSTEMS].flatMap(
    (kinds) => Object.entries(kinds).find(([, sign]) => sign.test(navigator.userAgent))?.[0] ?? [],
  );
  const name = names.join(" · ") || LINKED_LABEL;
  let label = name;
  for (let number = 2; others.some((each) => each.label === label); number++)
    label = `${name} (${number})`;
  return label;
}

/** @type {(tokens: Api.Token[]) => boolean} */
export const hasOtherDevice = (tokens) => tokens.some((each) => !each.current && !each.expires_at);

/**
 * Signs out another device. It may have made a link, so the unused links go too.
 * @param {Client} api
 * @param {string} id
 */
export async function revokeDevice(api, id) {
  await api.revokeToken(id);
  await revokeLinks(api, await api.tokens());
}

/**
 * Signs out the device that has this token. The links go first, while the token still works.
 * @param {Client} api
 * @param {string} [token] By default the present player's.
 */
export async function revokeOwnDevice(api, token) {
  const tokens = await api.tokens(token);
  await revokeLinks(api, tokens, token);
  const own = tokens.find(({ current }) => current);
  if (own) await api.revokeToken(own.id, token);
}

/** @type {(api: Client, tokens: Api.Token[], token?: string) => Promise<unknown>} */
function revokeLinks(api, tokens, token) {
  const links = tokens.filter(({ label, current }) => label === UNUSED_LABEL && !current);
  return Promise.all(links.map(({ id }) => api.revokeToken(id, token)));
}
