// A player's figures, statistics and past results.

import { link } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { dateAndTime, ordinal, signed } from "../ui/formats.js";
import { figureList, grid, hint, panel, row } from "../ui/layout.js";
import { t } from "../ui/messages.js";
import { company, levelName, levelsOf } from "../ui/names.js";

/** @param {Api.Player} player */
export function figures({ xp, games, wins, losses, rating, provisional }) {
  return [
    figureList([
      [t("record.xp"), xp],
      [t("record.games"), games],
      [t("record.wins"), wins],
      [t("record.losses"), losses],
      [t("record.rating"), rating],
    ]),
    provisional && hint(t("record.provisional")),
  ];
}

/** @param {Api.Stats} stats */
export function statisticsPanel({ by_seat_count, by_computer, streaks }) {
  const rows = [
    ...by_seat_count.map((each) => ({
      ...each,
      title: t("record.seats", { count: each.seat_count }),
    })),
    ...by_computer.map((each) => ({
      ...each,
      title: t("record.against", { level: levelName(each.computer) }),
    })),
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
  const runs = [
    current_wins > 0 && t("record.run_won", { count: current_wins }),
    current_losses > 0 && t("record.run_lost", { count: current_losses }),
    t("record.best_run", { count: most_wins }),
  ];
  return (
    rows.length > 0 &&
    panel(
      t("record.statistics"),
      grid(["", t("record.games"), t("record.wins"), t("record.losses")], rows),
      hint(runs.filter(Boolean).join(" ")),
    )
  );
}

/** @param {Api.PastResult} result */
export function resultRow(result) {
  const { game_id, xp_won, rating_change, seats } = result;
  const facts = [
    t("news.with", { names: company(result, result.seat) }),
    levelsOf(seats.flatMap(({ player, computer }) => (computer && !player ? computer : []))),
    result.tournament_id && t("record.tournament"),
    dateAndTime(result.ended_at),
    result.assisted && t("record.assisted"),
    xp_won > 0 && t("common.xp_won", { xp: xp_won }),
    rating_change !== null && t("record.rating_change", { change: signed(rating_change) }),
  ];
  return row(
    { key: game_id, title: outcome(result), detail: facts.filter(Boolean).join(" · ") },
    result.expired
      ? h("small", {}, t("record.expired"))
      : link(t("record.open"), `/game/${game_id}`),
  );
}

/** @param {Api.PastResult} result */
function outcome({ status, place, seats, voided }) {
  if (voided) return t("record.voided");
  if (status !== "finished") return t(`record.${status}`);
  if (place === 1) return t("record.first");
  if (!place || place === seats.length) return t("record.lost");
  return t("record.place", { place: ordinal(place), total: seats.length });
}
