// A small use of the generated types. `npm run generate && npm run check` type-checks it.

import type { components, operations } from "./palace.js";

type Schemas = components["schemas"];
type MoveQuery = operations["make_move"]["parameters"]["query"];

export const order: Schemas["NewGame"] = { computers: ["hard"], rules: { skip_rank: "8" } };
export const untilMyTurn: MoveQuery = { wait: 30, until: "turn" };

// An entry of `legal_moves` can be posted as it is.
export function choose(view: Schemas["Game"]): Schemas["MoveInput"] | undefined {
  return view.you?.legal_moves[0];
}

// `type` narrows an event. Keep a default: a newer server may send types that are not listed.
export function tell(event: Schemas["Event"]): string {
  switch (event.type) {
    case "move":
      return event.move.type === "play" ? event.move.cards.join(" ") : event.move.type;
    case "revealed":
      return `${event.card} ${event.fits ? "fits" : "does not fit"}`;
    default:
      return "";
  }
}

// What a reply says can be sent back.
export function again(view: Schemas["Game"]): Schemas["NewGame"] {
  const computers = view.seats.flatMap((seat) => seat.computer ?? []);
  return { preset: view.preset, rules: view.rules, visibility: view.visibility, computers };
}

export const card: Schemas["Card"] = "TD";
// @ts-expect-error Replies write a ten as T.
export const notACard: Schemas["Card"] = "10D";

export const knownCode: Schemas["ErrorCode"] = "stale_move";
// @ts-expect-error There is no such code.
export const misspelt: Schemas["ErrorCode"] = "stale_moev";

// Error codes are an open set, so any string is one.
export const newCode: Schemas["Problem"]["code"] = "added_later";

// @ts-expect-error A play needs its cards.
export const incomplete: Schemas["MoveInput"] = { type: "play" };
