// Where the player was on a screen. It is kept in the history entry, so Back and a reload return
// to it, and a new visit starts from the top.

/** @type {(key: string) => number | undefined} */
export const recallPlace = (key) => history.state?.[key];

/** @type {(key: string, value: number | undefined) => void} */
export function rememberPlace(key, value) {
  history.replaceState({ ...history.state, [key]: value }, "");
}

export function rememberScrollOnLeaving() {
  addEventListener("click", ({ target }) => {
    if (target instanceof Element && target.closest("a")) rememberPlace("scroll", scrollY);
  });
}

/**
 * Scrolls to where the player left this screen, once its lists have made it long enough.
 * @param {HTMLElement} root
 * @param {AbortSignal} signal
 */
export function restoreScroll(root, signal) {
  const top = recallPlace("scroll");
  scrollTo(0, 0);
  if (!top) return;
  rememberPlace("scroll", undefined);
  const growth = new ResizeObserver(() => {
    if (document.documentElement.scrollHeight - innerHeight < Math.floor(top)) return;
    scrollTo(0, top);
    growth.disconnect();
  });
  growth.observe(root);
  signal.addEventListener("abort", () => growth.disconnect());
}
