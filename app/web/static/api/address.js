// Where the API is, and links that lead back to the same one.

const given = new URLSearchParams(location.search).get("api");
const configured = document.querySelector("meta[name=palace-api]")?.getAttribute("content");

export const addressWasGiven = Boolean(given);

/** With no slash at the end. */
export const apiAddress = tidy(given || configured || ".");

/** @param {string} address */
function tidy(address) {
  try {
    const url = new URL(address, location.href);
    return (url.origin + url.pathname).replace(/\/+$/, "");
  } catch {
    return "about:invalid";
  }
}

/**
 * A link to share. It keeps `?api=`, and the route is a fragment, which no server is sent.
 * @param {string} route
 */
export function linkTo(route) {
  return new URL(`#${route}`, location.href).href;
}
