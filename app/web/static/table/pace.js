// How fast the table moves. It is the player's choice, and stays on the device.

import { recall, remember } from "../storage.js";
import { chooser } from "../ui/controls.js";

const PACES = [
  { name: "slow", title: "Slow", factor: 1.7 },
  { name: "normal", title: "Normal", factor: 1 },
  { name: "fast", title: "Fast", factor: 0.5 },
  { name: "instant", title: "Instant", factor: 0 },
];

/**
 * Scales a duration by the chosen pace. It is 0 in a hidden tab, where nobody is watching.
 * @param {number} ms
 */
export function paced(ms) {
  return document.hidden
    ? 0
    : ms * (PACES.find(({ name }) => name === recall("pace"))?.factor ?? 1);
}

/** @param {number} ms */
export async function pause(ms) {
  if (ms > 0) await new Promise((resolve) => setTimeout(resolve, ms));
}

export function paceChooser() {
  return chooser("Pace", "pace", PACES, recall("pace") ?? "normal", (to) => remember("pace", to));
}
