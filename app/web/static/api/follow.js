// Loops that wait for changes. They end by throwing when the client's signal is aborted.

import { connect } from "./client.js";
import { me } from "./identity.js";
import { ApiError, serverNow } from "./request.js";

/** @import { Client } from "./client.js" */

const WAIT_SECONDS = 25;
const LINGER_MS = 10 * 60_000;
const TOURNAMENT_PAUSE_SECONDS = 1;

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

/** @type {(tournament: Api.Tournament) => boolean} */
export const isOver = ({ status }) => status === "finished" || status === "cancelled";

/**
 * Yields a tournament now and after each change, until it is over. It goes on in a hidden tab,
 * since a round may be dealt while the player looks at something else.
 * @param {Client} api
 * @param {Api.Tournament} tournament
 */
export async function* followTournament(api, tournament) {
  yield tournament;
  while (!isOver(tournament)) {
    const { id, version, entrant_count } = tournament;
    // Every entry is a change that wakes every entrant, so a larger field pauses for longer.
    await sleep(TOURNAMENT_PAUSE_SECONDS * (1 + (Math.random() * entrant_count) / 250));
    tournament = await api.tournament(id, { since: version, wait: WAIT_SECONDS });
    if (tournament.version !== version) yield tournament;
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
    await pageIsVisible();
    api.signal.throwIfAborted();
    try {
      const ends = [sharedWait(inbox.cursor)];
      const nothing = { ...inbox, items: [] };
      if (typeof sooner === "number") ends.push(sleep(sooner).then(() => nothing));
      inbox = await Promise.race(ends).finally(() => api.signal.throwIfAborted());
    } catch (error) {
      if (!(error instanceof ApiError && error.code?.startsWith("cursor_"))) throw error;
      inbox = await api.inbox({ limit: 0 });
    }
  }
}

/** @type {Map<string, Promise<Api.Inbox>>} */
const waits = new Map();

/**
 * Long-polls the inbox. Everything on the page that waits at one cursor shares one request, since
 * a browser allows only six connections to a host.
 * @param {number} since
 */
function sharedWait(since) {
  const key = `${me()?.token} ${since}`;
  const wait =
    waits.get(key) ??
    connect(new AbortController().signal)
      .inbox({ since, wait: WAIT_SECONDS })
      .finally(() => waits.delete(key));
  waits.set(key, wait);
  return wait;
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

/** @type {(seconds: number) => Promise<void>} */
const sleep = (seconds) => new Promise((resolve) => setTimeout(resolve, seconds * 1000));

async function nextPoll() {
  await sleep(SOON);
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
