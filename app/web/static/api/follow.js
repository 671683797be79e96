// Long-polling, as loops. They end with an error when the client's signal is aborted.

import { ApiError } from "./request.js";

/** @import { Client } from "./client.js" */

const WAIT_SECONDS = 25;

/** @param {Api.Table} game */
export function hasEnded(game) {
  return !["lobby", "setup", "playing"].includes(game.status);
}

/**
 * Each later view of a game, with the events that led to it, until the game ends.
 * @param {Client} api
 * @param {Api.Game} game
 */
export async function* followGame(api, game) {
  while (!hasEnded(game)) {
    game = await api.game(game.id, { since: game.version, wait: WAIT_SECONDS });
    yield game;
  }
}

/**
 * Calls `refresh` now, whenever the player has news, and each time that the wait runs out.
 * @param {Client} api
 * @param {() => Promise<void>} refresh
 */
export async function onNews(api, refresh) {
  // The cursor is read first, so that nothing can happen unnoticed between the two.
  let { cursor } = await api.inbox({});
  for (;;) {
    await refresh();
    await pageIsVisible();
    try {
      ({ cursor } = await api.inbox({ since: cursor, wait: WAIT_SECONDS }));
    } catch (error) {
      if (!(error instanceof ApiError && error.code?.startsWith("cursor_"))) throw error;
      ({ cursor } = await api.inbox({}));
    }
  }
}

/** A browser has only six connections to a host, so a hidden tab should not keep one. */
async function pageIsVisible() {
  if (!document.hidden) return;
  await new Promise((shown) =>
    document.addEventListener("visibilitychange", shown, { once: true }),
  );
}
