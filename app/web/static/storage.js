// Reads and writes the browser's storage. If that is blocked, values last until the page closes.

/** @typedef {"localStorage" | "sessionStorage"} Place */

/** @type {Map<string, unknown>} */
const unsaved = new Map();

/**
 * @param {string} key
 * @param {Place} place
 */
export function recall(key, place = "localStorage") {
  if (unsaved.has(key)) return unsaved.get(key);
  try {
    return JSON.parse(window[place].getItem(`palace ${key}`) ?? "null");
  } catch {
    return null;
  }
}

/**
 * @param {string} key
 * @param {unknown} value
 * @param {Place} place
 */
export function remember(key, value, place = "localStorage") {
  try {
    window[place].setItem(`palace ${key}`, JSON.stringify(value));
  } catch {
    unsaved.set(key, value);
  }
}
