// A player's figures, statistics and past results.

import { link } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { figureList, grid, hint, panel, row } from "../ui/layout.js";
import { capitalised, company, counted, ordinal, signed } from "../ui/words.js";

/** @param {Api.Player} player */
export function figures({ xp, games, wins, losses, rating, provisional }) {
  return [
    figureList({ XP: xp, Games: games, Wins: wins, Losses: losses, Rating: rating }),
    provisional && hint("The rating is provisional until ten rated games against three opponents."),
  ];
}

/** @param {Api.Stats} stats */
export function statisticsPanel({ by_seat_count, by_computer, streaks }) {
  const rows = [
    ...by_seat_count.map((each) => ({ ...each, title: `${each.seat_count} players` })),
    ...by_computer.map((each) => ({ ...each, title: `Against ${capitalised(each.computer)}` })),
  ]
    .filter(({ games }) => games > 0)
    .map(({ title, games, wins, losses }) =>
      h(
        "tr",
        {},
        h("td", { class: "wide" }, title),
        [games, wins, losses].map((count) => h("td", {}, String(count))),
      ),
    );
  const { current_wins, current_losses, most_wins } = streaks;
  const run = current_wins ? `${current_wins} won` : current_losses && `${current_losses} lost`;
  return (
    rows.length > 0 &&
    panel(
      "Statistics",
      grid(["", "Games", "Wins", "Losses"], rows),
      hint(`${run ? `Present run: ${run}. ` : ""}Best run: ${counted(most_wins, "win")}.`),
    )
  );
}

/**
 * @param {Api.PastResult} result
 * @param {boolean} isKept Whether the game is still stored. Results are kept longer than games.
 */
export function resultRow(result, isKept) {
  const { game_id, xp_won, rating_change } = result;
  const facts = [
    `With ${company(result, result.seat)}`,
    new Date(result.ended_at).toLocaleDateString(),
    xp_won > 0 && `+${xp_won} XP`,
    rating_change !== null && `rating ${signed(rating_change)}`,
  ];
  return row(
    { key: game_id, title: outcome(result), detail: facts.filter(Boolean).join(" · ") },
    isKept && link("Open", `/game/${game_id}`),
  );
}

/** @param {Api.PastResult} result */
function outcome({ status, place, seats, voided }) {
  if (voided) return "Voided";
  if (status !== "finished" || !place) return capitalised(status);
  if (place === 1) return "First out";
  return place === seats.length ? "Lost" : `${ordinal(place)} of ${seats.length}`;
}
