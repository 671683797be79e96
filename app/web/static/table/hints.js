// Asking the coach what to do.

import { ApiError } from "../api/request.js";
import { ask } from "../ui/dialog.js";
import { capitalised } from "../ui/words.js";
import { advice } from "./verdicts.js";

/** @param {Api.Game} game */
export function allowsHints({ you, rated, seats, allow_hints }) {
  return allow_hints && you !== null && !rated && seats.filter(({ player }) => player).length === 1;
}

/**
 * Fetches a hint, and returns its text and the cards to raise. Returns null if the player declines
 * after the warning that it costs the game's XP, or if their seat moves before the hint is ready.
 * @param {import("../api/client.js").Client} api
 * @param {Api.Game} game
 */
export async function askForHint(api, game) {
  const price = "A game with hints earns no experience points, and does not count as a win.";
  const isFree = game.assisted || game.practice;
  if (!isFree && !(await ask("Take a hint?", price, "Show the hint"))) return null;
  try {
    const { move, detail } = await api.hint(game.id);
    return { seq: move.seq, text: `${capitalised(advice(move))}. ${detail}`, cards: cardsOf(move) };
  } catch (error) {
    if (error instanceof ApiError && error.code === "stale_move") return null;
    throw error;
  }
}

/** @type {(move: Api.Move) => string[]} */
function cardsOf(move) {
  if (move.type === "play") return move.cards;
  if (move.type === "pickup") return move.face_up ? [move.face_up] : [];
  return "hand" in move ? [move.hand, move.face_up] : [];
}
