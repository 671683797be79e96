// Screens are addressed by the URL's fragment, so a reload returns to the same one, and any
// static server can host the table.

/**
 * What a screen is given. It draws into `root`, and the signal fires when the player leaves.
 * @typedef {object} Visit
 * @property {HTMLElement} root
 * @property {import("./api/client.js").Client} api
 * @property {Api.Catalogue} catalogue
 * @property {AbortSignal} signal
 */

/** @typedef {(visit: Visit, argument: string) => unknown} Screen */

export function currentRoute() {
  const [, name = "", argument = ""] = location.hash.split("/");
  // The argument goes into API paths, so it must not be able to name another one.
  return { name, argument: argument.replace(/%20|[^\w-]/g, "") };
}

/** @param {string} route */
export function go(route) {
  location.hash = route;
}

/**
 * Like `go`, but the Back button will not return to the present screen.
 * @param {string} route
 */
export function redirect(route) {
  location.replace(`#${route}`);
}

export function reopen() {
  dispatchEvent(new HashChangeEvent("hashchange"));
}
