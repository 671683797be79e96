// Talks to the page that embeds this table. That page's side is embed.js.

/** @type {(name: string) => string} */
const meta = (name) =>
  document.querySelector(`meta[name=palace-${name}]`)?.getAttribute("content") ?? "";
const query = new URLSearchParams(location.search);

// The server has checked that this is one of the site's `frame_origins`.
const hostOrigin = meta("host");

/** What the <palace-table> element asks for. Null if this table is not embedded. */
export const embedding = meta("site")
  ? {
      site: meta("site"),
      game: query.get("game"),
      tournament: query.get("tournament"),
      language: query.get("lang"),
    }
  : null;

/**
 * @param {"token_wanted" | "ready" | "your_turn" | "game_over" | "visit_ended"} type
 * @param {Record<string, string>} [detail]
 */
export function tellHost(type, detail = {}) {
  if (hostOrigin) parent.postMessage({ type, detail }, hostOrigin);
}

/**
 * What the page's `getToken` gives, which may be any text.
 * @returns {Promise<string>}
 */
export async function askHostForToken() {
  if (!hostOrigin) return "";
  return new Promise((resolve) => {
    addEventListener("message", function hear({ source, origin, data }) {
      if (source !== parent || origin !== hostOrigin || data?.type !== "token") return;
      removeEventListener("message", hear);
      resolve(String(data.token));
    });
    tellHost("token_wanted");
  });
}

/** An embedded table must not take the focus from someone who is typing in the page around it. */
export const mayTakeFocus = () => !embedding || document.hasFocus();
