// Reads a game's stream. It uses `fetch`, because `EventSource` cannot send a token.

import { apiAddress } from "./address.js";
import { me } from "./identity.js";

const FIRST_VIEW_WITHIN_MS = 3000;
const SILENCE_MS = 30_000; // the server sends at least a comment line every 20 seconds

/** A proxy buffers our streams, so this page has stopped asking for them. */
let isHeldBack = false;

/**
 * Yields a game's views for as long as its stream lasts. If the stream is refused, broken or held
 * back, this just ends: the caller's next poll gets the same error, and knows how to handle it.
 * @param {string} id
 * @param {number} since
 * @param {AbortSignal} signal
 * @returns {AsyncGenerator<Api.Game>}
 */
export async function* streamViews(id, since, signal) {
  if (isHeldBack) return;
  const hangUp = new AbortController();
  let timer = setTimeout(() => {
    isHeldBack = true;
    hangUp.abort();
  }, FIRST_VIEW_WITHIN_MS);
  try {
    const token = me()?.token;
    const reply = await fetch(`${apiAddress}/v1/games/${id}/stream?since=${since}`, {
      headers: token ? { Authorization: `Bearer ${token}` } : {},
      cache: "no-store",
      signal: AbortSignal.any([signal, hangUp.signal]),
    });
    if (!reply.ok || !reply.body) return;
    for await (const line of linesOf(reply.body)) {
      clearTimeout(timer);
      timer = setTimeout(() => hangUp.abort(), SILENCE_MS);
      if (line.startsWith("data:")) yield JSON.parse(line.slice("data:".length));
    }
  } catch {
    signal.throwIfAborted();
  } finally {
    clearTimeout(timer);
    hangUp.abort();
  }
}

/** @param {ReadableStream<Uint8Array<ArrayBuffer>>} body */
async function* linesOf(body) {
  const reader = body.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = "";
  for (let read = await reader.read(); !read.done; read = await reader.read()) {
    const lines = (unfinished + read.value).split("\n");
    unfinished = lines.pop() ?? "";
    yield* lines;
  }
}
