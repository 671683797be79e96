// Playing by keyboard. Every key presses a button that is on the table anyway.

import { mayTakeFocus } from "../api/embedding.js";
import { t } from "../ui/messages.js";

export const keysAndEffects = () => [
  ["← →", t("keys.move")],
  [t("keys.space"), t("keys.raise")],
  [t("keys.ranks"), t("keys.raise_rank")],
  ["P, L", t("keys.play")],
  ["C, U", t("keys.stuck")],
  ["W, S, R", t("keys.set_up")],
  ["H", t("keys.hint")],
];

const USABLE_CARD = "button.slot:not([aria-disabled=true])";

let isUsingKeys = false;
for (const type of ["keydown", "pointerdown"]) {
  addEventListener(type, () => {
    isUsingKeys = type === "keydown";
  });
}

/** @type {(table: HTMLElement, selector: string) => HTMLElement[]} */
const all = (table, selector) =>
  [...table.querySelectorAll(selector)].filter((each) => each instanceof HTMLElement);

/**
 * Listens on the whole `room` element, so that the keys work wherever in it the focus is.
 * @param {HTMLElement} room
 */
export function listenForKeys(room) {
  room.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (step) {
      const cards = all(room, "button.slot");
      const at = cards.findIndex((card) => card.matches(":focus"));
      cards.at((Math.max(at, step > 0 ? -1 : 0) + step) % cards.length)?.focus();
      event.preventDefault();
    } else if (/^[a-z2-9]$/i.test(event.key) && !event.repeat) {
      const key = event.key.toUpperCase();
      const ofRank = `${USABLE_CARD}[data-rank="${key}"][aria-pressed=false]`;
      const [target] = [
        ...all(room, `[aria-keyshortcuts="${key}"]`),
        ...all(room, `.hand ${ofRank}`),
        ...all(room, ofRank),
      ];
      target?.focus();
      target?.click();
    }
  });
}

/**
 * The focused card or button leaves the table with each move. Keep the focus on the table, and
 * for someone at a keyboard put it on the first thing to press, once there is one.
 * @param {HTMLElement} table
 * @param {boolean} [isNewTurn] If set, also move the focus off a slot that can no longer be used.
 */
export function keepFocus(table, isNewTurn) {
  if (!mayTakeFocus()) return;
  const focused = document.activeElement;
  const isSpent = isNewTurn && focused?.matches(".slot[aria-disabled=true]");
  if (!focused?.contains(table) && !isSpent) return;
  const next = [`.hand ${USABLE_CARD}`, USABLE_CARD, "[aria-keyshortcuts]:enabled"];
  const wanted = [".result h2", ...(isUsingKeys ? next : [])];
  const [target = table] = wanted.flatMap((selector) => all(table, selector));
  target.focus({ preventScroll: true });
}
