// What the coach makes of an ended game: the chances as a chart, and the worst moves.

import { readyReview } from "../api/follow.js";
import { advice, betterMove, labelTag, slipsOf } from "../table/verdicts.js";
import { link, PRIMARY } from "../ui/controls.js";
import { h, svg } from "../ui/dom.js";
import { figureList, hint, list, page, panel, row, topBar } from "../ui/layout.js";
import { percent } from "../ui/words.js";

const WORST_SHOWN = 5;
const [WIDTH, HEIGHT, LEFT, MARGIN] = [320, 140, 36, 8];

/**
 * @param {import("../routes.js").Visit} visit
 * @param {string} id
 */
export async function reviewScreen({ root, api }, id) {
  const waiting = h("p", { role: "status" }, "The coach is going through your moves…");
  root.append(page("Review", panel(null, waiting)));
  const review = await readyReview(api, id);
  const { decisions } = review;
  /** @type {(wanted: string) => number} */
  const count = (wanted) => decisions.filter(({ label }) => label === wanted).length;
  const figures = figureList({
    Accuracy: Math.round(review.accuracy ?? 0),
    Inaccurate: count("inaccuracy"),
    Mistakes: count("mistake"),
    Blunders: count("blunder"),
  });
  const worst = slipsOf(review)
    .toSorted((a, b) => b.loss - a.loss)
    .slice(0, WORST_SHOWN)
    .map((each) =>
      row(
        { key: each.n, title: `You chose to ${advice(each.move)}`, detail: betterMove(each) },
        h("div", { class: "verdict" }, labelTag(each), link("Show", `/replay/${id}/${each.n}`)),
      ),
    );
  const judged = [
    panel(null, figures),
    panel(
      "Your chance of being first out",
      chart(decisions),
      hint("At each of your choices, from what you could see, if all played like Hard from there."),
    ),
    panel("Your worst moves", worst.length > 0 ? list(worst) : hint("The coach found no fault.")),
  ];
  root.replaceChildren(
    h(
      "div",
      { class: "page" },
      topBar("Review", link("Result", `/game/${id}`)),
      decisions.length > 0 ? judged : panel(null, "You had no choice to make in this game."),
      link("Replay with the coach", `/replay/${id}/0`, PRIMARY),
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
  const label = `Your chances went from ${percent(chances[0] ?? 0)} to ${percent(chances.at(-1) ?? 0)}`;
  return svg(
    "svg",
    { class: "chart", viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": label },
    axis,
    svg("polygon", { points: `${x(0)},${y(0)} ${line} ${x(chances.length - 1)},${y(0)}` }),
    svg("polyline", { points: line }),
    marks,
  );
}
