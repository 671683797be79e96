// The settings of the site that embeds this table, or that has sent its user to this tab.

import { connect } from "../api/client.js";
import { embedding } from "../api/embedding.js";
import { me } from "../api/identity.js";

/** @type {{ id?: string, settings: Api.TableSettings | null }} */
let loaded = { settings: null };

export const siteSettings = () => loaded.settings;

/**
 * The id of the site that a token was made for. It is part of the token, so the server accepts the
 * token only if the id is true.
 * @param {string} token
 */
export const siteOf = (token) => token.match(/^palace_([0-9a-f]{16})_[\w-]{43}$/)?.[1];

/** @param {AbortSignal} signal */
export async function loadSiteSettings(signal) {
  const id = embedding?.site ?? siteOf(me()?.token ?? "");
  if (id === loaded.id) return;
  // The site may have been deleted. Its user is then told so by the next call.
  const settings = id
    ? await connect(signal)
        .tableSettings(id)
        .catch(() => null)
    : null;
  if (!signal.aborted) loaded = { id, settings };
}
