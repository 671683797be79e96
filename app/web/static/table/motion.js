// Cards in flight. The table is simply redrawn, and each card then slides in from where it was.

import { cardBack } from "../cards/draw.js";
import { h } from "../ui/dom.js";
import { paced } from "./pace.js";

/** @import { Cue } from "./cues.js" */

export const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
const SCORCHED = "sepia(1) saturate(6) hue-rotate(-25deg) drop-shadow(0 0 14px #ff8a1e)";

/**
 * @param {HTMLElement} table
 * @param {() => void} redraw
 * @param {Cue} cue
 */
export function animate(table, redraw, cue) {
  const duration = reducedMotion.matches ? 0 : paced(380);
  if (!duration) return redraw();
  const before = cardsOn(table);
  redraw();
  const after = cardsOn(table);
  const from = placeOn(table, cue.from);
  const to = placeOn(table, cue.to);
  /** @type {(index: number) => KeyframeAnimationOptions} */
  const timing = (index) => ({
    duration,
    delay: (Math.min(index, 12) * duration) / 10,
    easing: "cubic-bezier(.2, .7, .3, 1)",
    fill: "backwards",
  });

  let arrivals = 0;
  for (const [card, { element, box }] of after) {
    const old = before.get(card);
    const origin = old?.box ?? from;
    if (!origin || (origin.x === box.x && origin.y === box.y)) continue;
    const start = { translate: offset(box, origin), scale: old ? origin.width / box.width : 0.6 };
    element.animate([start, { translate: "0 0", scale: 1 }], timing(old ? 0 : arrivals++));
  }

  if (!to) return;
  const leaving = [...before].filter(([card]) => !after.has(card)).map(([, each]) => each);
  for (let count = 0; from && count < (cue.backs ?? 0); count++) {
    leaving.push({ element: cardBack(), box: from });
  }
  for (const [index, { element, box }] of leaving.entries()) {
    const place = { "--x": `${box.x}px`, "--y": `${box.y}px`, "--card": `${box.width}px` };
    const ghost = h("div", { class: "ghost", ...place }, element.cloneNode(true));
    const end = { translate: offset(box, to), scale: 0.5, opacity: 0.2 };
    document.body.append(ghost);
    const flight =
      cue.shout?.tone === "fire"
        ? ghost.animate(
            [{ translate: "0 0", scale: 1.15, filter: SCORCHED, offset: 0.55 }, end],
            duration * 2.5,
          )
        : ghost.animate([end], timing(index));
    flight.onfinish = () => ghost.remove();
  }
}

/** @param {HTMLElement} table */
function cardsOn(table) {
  return new Map(
    [...table.querySelectorAll("[data-card]")].map((element) => [
      element.getAttribute("data-card"),
      { element, box: element.getBoundingClientRect() },
    ]),
  );
}

/** @type {(table: HTMLElement, name?: string) => DOMRect | undefined} */
function placeOn(table, name) {
  return table.querySelector(`[data-place="${name}"]`)?.getBoundingClientRect();
}

/**
 * From the centre of one box to the centre of another.
 * @type {(a: DOMRect, b: DOMRect) => string}
 */
function offset(a, b) {
  return `${b.x - a.x + (b.width - a.width) / 2}px ${b.y - a.y + (b.height - a.height) / 2}px`;
}
