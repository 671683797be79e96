// What the coach makes of an ended game: the chances as a chart, and the worst moves.

import { readyReview } from "../api/follow.js";
import { betterMove, labelTag, sentenceFor, slipsOf } from "../table/verdicts.js";
import { link, PRIMARY } from "../ui/controls.js";
import { h, svg } from "../ui/dom.js";
import { percent } from "../ui/formats.js";
import { figureList, hint, list, page, panel, row, topBar } from "../ui/layout.js";
import { t } from "../ui/messages.js";

const WORST_SHOWN = 5;
const [WIDTH, HEIGHT, LEFT, MARGIN] = [320, 140, 36, 8];

/**
 * @param {import("../routes.js").Visit} visit
 * @param {string} id
 */
export async function reviewScreen({ root, api }, id) {
  const waiting = h("p", { role: "status" }, t("review.waiting"));
  root.append(page(t("review.title"), panel(null, waiting)));
  const review = await readyReview(api, id);
  const { decisions } = review;
  /** @type {(wanted: string) => number} */
  const count = (wanted) => decisions.filter(({ label }) => label === wanted).length;
  const figures = figureList([
    [t("review.accuracy"), Math.round(review.accuracy ?? 0)],
    [t("review.inaccuracies"), count("inaccuracy")],
    [t("review.mistakes"), count("mistake")],
    [t("review.blunders"), count("blunder")],
  ]);
  const worst = slipsOf(review)
    .toSorted((a, b) => b.loss - a.loss)
    .slice(0, WORST_SHOWN)
    .map((each) =>
      row(
        { key: each.n, title: sentenceFor("chose", each.move), detail: betterMove(each) },
        h(
          "div",
          { class: "verdict" },
          labelTag(each),
          link(t("review.show"), `/replay/${id}/${each.n}`),
        ),
      ),
    );
  const judged = [
    panel(null, figures, hint(t("review.accuracy.about"))),
    panel(t("review.chart"), chart(decisions), hint(t("review.chart.about"))),
    panel(t("review.worst"), worst.length > 0 ? list(worst) : hint(t("review.no_fault"))),
  ];
  root.replaceChildren(
    h(
      "div",
      { class: "page" },
      topBar(t("review.title"), link(t("result.title"), `/game/${id}`)),
      decisions.length > 0 ? judged : panel(null, t("review.no_choice")),
      link(t("review.replay"), `/replay/${id}/0`, PRIMARY),
    ),
  );
}

/** @param {Api.Decision[]} decisions */
function chart(decisions) {
  /** @type {(index: number) => number} */
  const x = (index) => LEFT + (index * (WIDTH - LEFT - MARGIN)) / Math.max(decisions.length - 1, 1);
  /** @type {(chance: number) => number} */
  const y = (chance) => MARGIN + (1 - chance) * (HEIGHT - 2 * MARGIN);
  const chances = decisions.map(({ chance, loss }) => chance - loss);
  const line = chances.map((chance, index) => `${x(index)},${y(chance)}`).join(" ");
  const axis = [0, 0.5, 1].flatMap((chance) => [
    svg("path", { class: "rule", d: `M${LEFT} ${y(chance)}H${WIDTH - MARGIN}` }),
    svg("text", { x: LEFT - 5, y: y(chance) + 4 }, percent(chance)),
  ]);
  const marks = decisions.map(
    ({ label, chance, loss }, index) =>
      label !== "good" &&
      svg(
        "g",
        { class: label },
        svg("path", { d: `M${x(index)} ${y(chance)}V${y(chance - loss)}` }),
        svg("circle", { cx: x(index), cy: y(chance - loss), r: 3.5 }),
      ),
  );
  const label = t("review.chart.label", {
    first: percent(chances[0] ?? 0),
    last: percent(chances.at(-1) ?? 0),
  });
  return svg(
    "svg",
    { class: "chart", viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": label },
    axis,
    svg("polygon", { points: `${x(0)},${y(0)} ${line} ${x(chances.length - 1)},${y(0)}` }),
    svg("polyline", { points: line }),
    marks,
  );
}
