// localStorage, or the memory of this page where the browser forbids it.

/** @type {Map<string, unknown>} */
const unsaved = new Map();

/** @param {string} key */
export function recall(key) {
  if (unsaved.has(key)) return unsaved.get(key);
  try {
    return JSON.parse(localStorage.getItem(`palace ${key}`) ?? "null");
  } catch {
    return null;
  }
}

/**
 * @param {string} key
 * @param {unknown} value
 */
export function remember(key, value) {
  try {
    localStorage.setItem(`palace ${key}`, JSON.stringify(value));
  } catch {
    unsaved.set(key, value);
  }
}
