// Loops that wait for changes. They end by throwing when the client's signal is aborted.

import { ApiError, serverNow } from "./request.js";

/** @import { Client } from "./client.js" */

const WAIT_SECONDS = 25;
const LINGER_MS = 10 * 60_000;

/** Seconds between polls for changes that cause no event and no inbox item. */
export const SOON = 3;

/** @param {Api.Table} game */
export function hasEnded(game) {
  return !["lobby", "setup", "playing"].includes(game.status);
}

/**
 * Yields each new view of a game, with the events that led to it, until the game ends.
 * @param {Client} api
 * @param {Api.Game} game
 */
export async function* followGame(api, game) {
  while (!hasEnded(game)) {
    for await (game of api.stream(game.id, game.version)) {
      yield game;
      if (hasEnded(game)) return;
    }
    // There is no stream just now, so long-poll for the next change and then try again.
    game = await api.game(game.id, { since: game.version, wait: WAIT_SECONDS });
    yield game;
  }
}

/**
 * Yields the views of an ended game for ten minutes after its end, since people may still react.
 * The server streams only the first minute.
 * @param {Client} api
 * @param {Api.Game} game
 */
export async function* followEndedGame(api, game) {
  const until = Date.parse(game.ended_at ?? "") + LINGER_MS;
  if (serverNow() < until) for await (game of api.stream(game.id, game.version)) yield game;
  while (serverNow() < until) {
    await nextPoll();
    game = await api.game(game.id, { since: game.version });
    yield game;
  }
}

/**
 * Calls `refresh` now, whenever the player has news, and each time that the wait runs out.
 * @param {Client} api
 * @param {(news: Api.Inbox["items"]) => Promise<number | unknown>} refresh May return a shorter
 *   wait, in seconds.
 */
export async function onNews(api, refresh) {
  // Read the cursor before the first refresh, so that no change in between is missed.
  let inbox = await api.inbox({ limit: 0 });
  for (;;) {
    const sooner = await refresh(inbox.items);
    const wait = typeof sooner === "number" ? sooner : WAIT_SECONDS;
    await pageIsVisible();
    try {
      inbox = await api.inbox({ since: inbox.cursor, wait });
    } catch (error) {
      if (!(error instanceof ApiError && error.code?.startsWith("cursor_"))) throw error;
      inbox = await api.inbox({ limit: 0 });
    }
  }
}

/**
 * Calls `refresh` every `SOON` seconds. This is for visitors who may have no inbox to wait on.
 * @param {() => Promise<unknown>} refresh
 */
export async function keepRefreshing(refresh) {
  for (;;) {
    await refresh();
    await nextPoll();
  }
}

async function nextPoll() {
  await new Promise((resolve) => setTimeout(resolve, SOON * 1000));
  await pageIsVisible();
}

/**
 * The review of a game, once it is ready.
 * @param {Client} api
 * @param {string} id
 */
export async function readyReview(api, id) {
  let review = await api.review(id, 0);
  while (review.status !== "ready") review = await api.review(id, WAIT_SECONDS);
  return review;
}

/**
 * Waits until the tab is visible. A browser allows only six connections to a host, so a hidden tab
 * should not hold one for a long poll.
 */
async function pageIsVisible() {
  if (!document.hidden) return;
  await new Promise((shown) =>
    document.addEventListener("visibilitychange", shown, { once: true }),
  );
}
