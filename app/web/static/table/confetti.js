// The celebration of a win.

import { h } from "../ui/dom.js";
import { reducedMotion } from "./motion.js";

const PIECES = 70;
const LASTS_MS = 4500;

/** @param {HTMLElement} room */
export function throwConfetti(room) {
  if (reducedMotion.matches) return;
  const pieces = Array.from({ length: PIECES }, () =>
    h("i", { "--across": Math.random(), "--lag": Math.random(), "--luck": Math.random() }),
  );
  const confetti = h("div", { class: "confetti" }, pieces);
  room.append(confetti);
  setTimeout(() => confetti.remove(), LASTS_MS);
}
