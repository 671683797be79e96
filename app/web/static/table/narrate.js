// Events as sentences, for the caption and for screen readers.

import { cardName, cardNames, playName } from "../cards/names.js";
import { counted, listed, ordinal } from "../ui/words.js";

/** @import { Scene } from "./scene.js" */

/** @type {(scene: Scene, seat: number, you?: string) => string} */
export const nameIn = (scene, seat, you = "you") =>
  seat === scene.you ? you : (scene.seats[seat]?.name ?? "");

/**
 * Empty for an event that is not worth a sentence.
 * @param {Api.Event} event
 * @param {Scene} scene
 */
export function narrate(event, scene) {
  if (event.type === "voided") return "The game was voided.";
  if (!("seat" in event)) return "";
  const who = nameIn(scene, event.seat, "You");
  switch (event.type) {
    case "move": {
      const deed = deedOf(event.move);
      return `${event.by === "clock" ? "Time ran out. " : ""}${deed && `${who} ${deed}.`}`.trim();
    }
    case "revealed":
      return `The ${cardName(event.card)} ${event.fits ? "fits" : "does not fit"}.`;
    case "picked_up":
      return `${who} picked up ${counted(event.cards.length, "card")}.`;
    case "burned":
      return "The pile burned.";
    case "drew":
      return event.cards ? `${who} drew the ${cardNames(event.cards)}.` : "";
    case "skipped":
      return `${who} skipped ${listed(event.seats.map((seat) => nameIn(scene, seat)))}.`;
    case "reversed":
      return "Play turned round.";
    case "went_out":
      return `${who} went out in ${ordinal(event.place)} place.`;
    case "taken_over":
      return `${who} ${event.reason === "left" ? "left" : "ran out of time"}. A computer took over.`;
    case "reclaimed":
      return `${who} came back.`;
    default:
      return "";
  }
}

/** @param {Api.Move} move */
function deedOf(move) {
  switch (move.type) {
    case "play":
      return `played ${playName(move.cards)}`;
    case "swap":
      return `swapped the ${cardName(move.face_up)} for the ${cardName(move.hand)}`;
    case "stack":
      return `stacked the ${cardName(move.hand)}`;
    case "ready":
      return "got ready";
    case "chance":
      return "took a chance";
    case "flip":
      return "flipped a card";
    default:
      return ""; // a pick-up is described by its `picked_up` event
  }
}
