// How fast the table moves. It is the player's choice, and stays on the device.

import { recall, remember } from "../storage.js";
import { chooser } from "../ui/controls.js";
import { t } from "../ui/messages.js";

const PACES = /** @type {const} */ ([
  { name: "slow", factor: 1.7 },
  { name: "normal", factor: 1 },
  { name: "fast", factor: 0.5 },
  { name: "instant", factor: 0 },
]);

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
  const paces = PACES.map(({ name }) => ({ name, title: t(`pace.${name}`) }));
  return chooser(t("pace.title"), "pace", paces, recall("pace") ?? "normal", (to) =>
    remember("pace", to),
  );
}
