// Error messages for players, since the API's own are written for programmers. They are looked up
// by `reason`, then by `code`. `{name}` is replaced from the error's `params`.

import { cameFromSite } from "../api/identity.js";

/** @type {Record<string, string>} */
export const BY_REASON = {
  already_out: "The computer has already played your last card.",
  already_seated: "They are already at this table.",
  already_started: "The cards have already been dealt.",
  coach_is_busy: "The coach is busy. Try again in a moment.",
  game_needs_token: "This game is private, or it is no longer kept.",
  name_refused: "That name is not allowed here. Choose another.",
  name_reserved: "That name is not allowed here. Choose another.",
  never_dealt: "This table closed before the deal.",
  no_hints_here: "Hints are only for unrated games against the computer.",
  no_room: "The server is full just now. Try again later.",
  no_such_code: "No table has this code. A code is six letters and digits.",
  no_such_game: "This game is private, or it is no longer kept.",
  no_such_player: "There is no such player.",
  nobody_to_play: "Nobody from this game can be asked for a rematch.",
  not_a_code: "No table has this code. A code is six letters and digits.",
  not_a_friend: "You can only invite friends. Share the table's link instead.",
  not_a_name: "A name has 1 to 32 characters.",
  not_admitted: "You cannot join this table.",
  not_host: "Only the host can do that.",
  not_revealed_yet: "The replay and the review of this game are not open yet.",
  not_seated: "That is only for those who sit at this table.",
  out_of_reach: "This player cannot be reached.",
  quick_match_only: "This table is filled by quick match.",
  required: "Fill in every field.",
  review_failed: "The coach could not finish this review.",
  sign_up_closed: "This server takes no new players here. Come in through your site.",
  too_many_blocks: "You can block {limit} players at most.",
  too_many_comebacks: "You have come back to this table too many times.",
  too_many_friends: "There is no room for more friends or requests.",
  too_many_games: "You are in {limit} games already. Finish one first.",
  too_many_hints: "You can have {limit} hints an hour.",
  too_many_rematches: "You have asked for this rematch {limit} times already.",
  too_many_reviews: "You can have {limit} reviews an hour.",
  too_many_tokens: "You have {limit} devices. Sign one out first.",
  too_many_unanswered: "They have not answered your last invitations. Try again in an hour.",
};

/** @type {Record<string, string>} */
export const BY_CODE = {
  banned: "This player has been banned.",
  game_over: "This game is over.",
  limit_reached: "You cannot do that any more times.",
  not_found: "There is nothing here. Check the link.",
  not_over: "This game is not over yet.",
  not_your_turn: "It is not your turn.",
  rate_limited: "That was too many tries. Wait a little.",
  stale_move: "The game has moved on.",
  table_full: "This table is full.",
  taken_over: "A computer has your seat. Take it back first.",
  too_few_players: "A game needs two players.",
  unauthorized: "Choose a name on the start page first.",
};

/** @param {import("../api/request.js").ApiError} error */
export function explain({ status, code = "", reason = "", params }) {
  if (status === 401 && cameFromSite()) {
    return "Your visit has ended. Open the game again from your site.";
  }
  const isDown = status === 0 || status > 500;
  const otherwise = isDown ? "The server cannot be reached. Try again." : "That did not work.";
  const sentence = BY_REASON[reason] ?? BY_CODE[code] ?? otherwise;
  return sentence.replace(/\{(\w+)\}/g, (_, name) => String(params[name]));
}
