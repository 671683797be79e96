// What the player is asked to do, and the buttons for it.

import { playName, rankName, rankOf } from "../cards/names.js";
import { h } from "../ui/dom.js";
import { capitalised, listed, ordinal, withArticle } from "../ui/words.js";
import { demand } from "./board.js";
import { nameIn } from "./narrate.js";

/** @import { Scene } from "./scene.js" */

/** @type {(scene: Scene, choice: import("./choice.js").Choice) => string} */
export function prompt(scene, choice) {
  if (choice.find("ready")) return setUpPrompt(choice);
  if (choice.find("flip")) return "Your turn. Flip a face-down card.";
  if (choice.plays.length > 0) {
    const asked = demand(scene.nextCard);
    const wild = listed(scene.nextCard?.always_fit.map(rankName) ?? [], "disjunction");
    const wanted = [asked, wild].filter(Boolean).map(withArticle).join(", or ");
    return `Your turn. Play ${asked ? wanted : "any card"}.`;
  }
  if (choice.find("chance")) return "Nothing fits. Take a chance on the stock, or pick up.";
  if (choice.pickups.length > 1) return "Nothing fits. Tap the card to take with the pile.";
  if (choice.find("pickup")) return "Nothing fits. Pick up the pile.";

  const own = scene.seats[scene.you ?? -1];
  if (own?.place) return `You are out, in ${ordinal(own.place)} place.`;
  if (own?.computer) return "A computer is playing for you.";
  const others = scene.toAct.filter((seat) => seat !== scene.you);
  return others.length > 0
    ? `Waiting for ${listed(others.map((seat) => nameIn(scene, seat)))}…`
    : "";
}

/** @param {import("./choice.js").Choice} choice */
function setUpPrompt(choice) {
  if (choice.exchange.length > 1) return "Swap these two, or stack them and draw a card?";
  if (!choice.find("swap")) {
    return choice.find("stack")
      ? "Tap a hand card and a face-up card of its rank to stack them."
      : "Press Ready to begin.";
  }
  return choice.find("stack")
    ? "Tap a hand card and a face-up card to swap them, or a matching pair to stack."
    : "Tap a hand card and a face-up card to swap them. Put your best cards face up.";
}

/** @param {import("./board.js").Input} input */
export function moveButtons({ choice, send }) {
  /** @type {(label: string, key: string, move: Api.Move | undefined, primary: boolean) => HTMLElement} */
  const offer = (label, key, move, primary) =>
    h(
      "button",
      {
        class: primary ? "button primary" : "button",
        "data-key": key,
        "aria-keyshortcuts": key,
        disabled: !move,
        onclick: () => move && send(move),
      },
      label,
    );
  if (choice.exchange.length > 0) {
    return choice.exchange.map((move) =>
      offer(capitalised(move.type), move.type === "swap" ? "W" : "S", move, move.type === "stack"),
    );
  }
  const { play, playAll } = choice;
  const [ready, chance, pickup] = [choice.find("ready"), choice.find("chance"), choice.pickup];
  const canPlay = choice.plays.length > 0;
  const several = play && play.cards.length > 1;
  return [
    ready && offer("Ready", "R", ready, true),
    canPlay && offer(several ? `Play ${playName(play.cards)}` : "Play", "P", play, true),
    playAll && offer(`Play all ${playAll.cards.length}`, "L", playAll, false),
    // Hide these while a play is selected, since a mistaken tap could cost the player the pile.
    chance && !play && offer("Take a chance", "C", chance, !canPlay),
    pickup &&
      (!play || choice.pickups.length > 1) &&
      offer(pickupLabel(pickup), "U", pickup, !canPlay && !chance),
  ];
}

/** @param {Api.Move & { type: "pickup" }} move */
function pickupLabel({ face_up }) {
  return face_up ? `Pick up with ${rankName(rankOf(face_up))}` : "Pick up";
}
