// How other players stand to this one.

import { me } from "./identity.js";

/** @typedef {Api.Friend["status"] | "blocked"} Tie */

/** No living player can have this name. */
export const isDeleted = (/** @type {Api.PlayerName} */ player) => player.name === "Deleted player";

/**
 * By player id. Strangers are not in it.
 * @param {import("./client.js").Client} api
 * @returns {Promise<Map<string, Tie>>}
 */
export async function loadTies(api) {
  if (!me()) return new Map();
  const [blocked, ...lists] = await Promise.all([
    api.blocked(),
    api.friends("friend"),
    api.friends("incoming"),
    api.friends("outgoing"),
  ]);
  /** @type {Map<string, Tie>} */
  const ties = new Map(lists.flat().map(({ id, status }) => [id, status]));
  for (const { id } of blocked) ties.set(id, "blocked");
  return ties;
}
