// The running score over a game and its rematches.

import { icon } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { listed } from "../ui/formats.js";
import { t } from "../ui/messages.js";
import { seatName } from "../ui/names.js";

/** @typedef {Api.Game["series"]} Series */

const RECORDS = /** @type {const} */ ([
  { kind: "wins", picture: "crown" },
  { kind: "losses", picture: "frown" },
]);

/**
 * The most wins and the most losses, with the seats that have them.
 * @param {Series} series
 */
function recordsOf(series) {
  const scores = series?.scores ?? [];
  return RECORDS.flatMap(({ kind, picture }) => {
    const count = Math.max(0, ...scores.map((score) => score[kind]));
    const seats = scores.filter((score) => score[kind] === count).map(({ seat }) => seat);
    return count > 0 ? { kind, picture, count, seats } : [];
  });
}

/** @type {(series: Series, seat: number) => HTMLElement | false} */
export function seriesBadges(series, seat) {
  const badges = recordsOf(series)
    .filter(({ seats }) => seats.includes(seat))
    .map(({ kind, picture, count }) => {
      const label = t(`series.badge.${kind}`, { count });
      const props = { class: kind, role: "img", "aria-label": label, title: label };
      return h("span", props, icon(picture), String(count));
    });
  return badges.length > 0 && h("span", { class: "badges" }, badges);
}

/**
 * Who has won most and who has lost most.
 * @param {Api.Game} game
 */
export function seriesSummary(game) {
  const lines = recordsOf(game.series).map(({ kind, picture, count, seats }) => {
    const holders = game.seats.filter(({ seat }) => seats.includes(seat));
    const names = listed(holders.map((seat) => seatName(game, seat)));
    return h("p", {}, icon(picture), t(`series.most.${kind}`, { names, count }));
  });
  return lines.length > 0 && h("div", { class: "series", "data-key": "series" }, lines);
}

/** @type {(series: Series, seat: number) => string | undefined} */
export function scoreInWords(series, seat) {
  const score = series?.scores.find((each) => each.seat === seat);
  if (!score) return undefined;
  return t("series.score", { ...score, points: Math.round(score.points * 10) / 10 });
}
