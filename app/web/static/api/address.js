// The API's base URL, and links to this table that keep using the same API.

import { embedding } from "./embedding.js";

const given = embedding ? null : new URLSearchParams(location.search).get("api");
const configured = document.querySelector("meta[name=palace-api]")?.getAttribute("content");

export const addressWasGiven = Boolean(given);

/** The API's base URL, with no trailing slash. */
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
 * A link to share. It keeps `?api=`. The route goes in the fragment, which is never sent to a
 * server.
 * @param {string} route
 */
export function linkTo(route) {
  return new URL(`#${route}`, location.href).href;
}
