// The animation and the pause for each type of event.

import { hasEffect } from "../cards/effects.js";
import { t } from "../ui/messages.js";
import { narrate } from "./narrate.js";

/**
 * @typedef {object} Cue
 * @property {number} hold Milliseconds until the next event.
 * @property {string} [from] The `data-place` that cards which come into sight fly from.
 * @property {string} [to] The `data-place` that cards which go out of sight fly to.
 * @property {number} [backs] How many cards fly face down from `from` to `to`.
 * @property {import("./sounds.js").Sound} [sound]
 * @property {{ text: string, tone: "fire" | "good" | "bad" }} [shout] Shown over the pile.
 */

/**
 * @param {Api.Event} event
 * @param {import("./scene.js").Scene} scene The scene before the event.
 * @returns {Cue}
 */
export function cueFor(event, scene) {
  if (event.type === "turn") {
    // Leave time to read an explanation, but never keep the player from their own turn.
    const isExplained = !event.to_act.includes(scene.you ?? -1) && narrate(event, scene);
    return { hold: isExplained ? 600 : 0 };
  }
  if (!("seat" in event)) return { hold: 0 };
  const hand = `hand-${event.seat}`;
  const isOwn = event.seat === scene.you;
  switch (event.type) {
    case "move":
      if (event.move.type === "play") return { hold: isOwn ? 450 : 800, from: hand, sound: "card" };
      if ("hand" in event.move)
        return { hold: isOwn ? 150 : 400, from: hand, to: hand, sound: "card" };
      return { hold: isOwn ? 0 : 350 };
    case "revealed": {
      const move = scene.lastMove;
      return {
        hold: event.fits ? 1000 : 1500,
        sound: "card",
        from: move?.type === "flip" ? `table-${event.seat}-${move.position}` : "stock",
        shout: event.fits
          ? { text: t("shout.fits"), tone: "good" }
          : { text: t("shout.no_luck"), tone: "bad" },
      };
    }
    case "picked_up":
      return { hold: 900, from: "pile", to: hand, sound: "pickup" };
    case "burned":
      if (hasEffect(event.cards.at(-1) ?? "", "pickup", scene.rules)) {
        return { hold: 800, to: "burned", shout: { text: t("shout.joker"), tone: "bad" } };
      }
      return {
        hold: 1100,
        to: "burned",
        sound: "burn",
        shout: { text: t("shout.burn"), tone: "fire" },
      };
    case "drew":
      return { hold: 350, from: "stock", to: hand, backs: event.cards ? 0 : event.count };
    case "skipped":
      return { hold: 800, shout: { text: t("shout.skip"), tone: "good" } };
    case "reversed":
      return { hold: 800, shout: { text: t("shout.reverse"), tone: "good" } };
    case "went_out":
      return { hold: 1200, shout: { text: t("shout.out"), tone: "good" } };
    case "taken_over":
    case "reclaimed":
      return { hold: 800 };
    default:
      return { hold: 0 };
  }
}
