// The top list.

import { me } from "../api/identity.js";
import { chooser } from "../ui/controls.js";
import { h, update } from "../ui/dom.js";
import { grid, hint, page, pager, panel } from "../ui/layout.js";
import { toastError } from "../ui/notices.js";

/** @import { Visit } from "../routes.js" */

const MEASURES = [
  { name: "xp", title: "Experience" },
  { name: "rating", title: "Rating" },
];
const PERIODS = [
  { name: "all", title: "All time" },
  { name: "week", title: "This week" },
];

/** @param {Visit} visit */
export async function topScreen({ root, api }) {
  let query = { by: "xp", period: "all" };
  const standings = h("div", { class: "form" });
  const rows = pager(50, () => show({}));

  /** @param {{ by?: string, period?: string }} change */
  async function show(change) {
    const asked = { ...query, ...change };
    query = asked;
    const list = await api.leaderboard(asked, rows.most);
    const { items, you } = list;
    if (query !== asked) return; // a later choice has overtaken this one
    if (you && !items.some(({ player }) => player.id === you.player.id)) items.push(you);
    const table = items.length > 0 ? tableOf(items) : hint("Nobody is on this list yet.");
    const isUnsure = items.some(({ provisional }) => provisional);
    update(standings, table, isUnsure && hint("? marks a provisional rating."), rows.more(list));
  }

  root.append(
    page(
      "Top list",
      panel(
        null,
        chooser("Ranked by", "by", MEASURES, query.by, (by) => show({ by }).catch(toastError)),
        chooser("Period", "period", PERIODS, query.period, (period) =>
          show({ period }).catch(toastError),
        ),
        standings,
      ),
    ),
  );
  await show({});
}

/** @param {Api.Standing[]} standings */
function tableOf(standings) {
  const rows = standings.map(({ rank, player, bot, xp, wins, rating, provisional }) =>
    h(
      "tr",
      { "aria-current": player.id === me()?.id },
      h("td", {}, String(rank)),
      h(
        "td",
        { class: "wide" },
        h("a", { href: `#/friend/${player.id}` }, h("bdi", {}, player.name)),
        bot && " (bot)",
      ),
      [xp, wins, provisional ? `${rating}?` : rating].map((figure) => h("td", {}, String(figure))),
    ),
  );
  return grid(["#", "Player", "XP", "Wins", "Rating"], rows);
}
