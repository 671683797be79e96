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

// Error codes are an open set, so any string is one.
export const newCode: Schemas["Problem"]["code"] = "added_later";

// @ts-expect-error A play needs its cards.
export const incomplete: Schemas["MoveInput"] = { type: "play" };
