// What the people and computers at a table are called.

import { isDeleted } from "../api/ties.js";
import { listed } from "./formats.js";
import { t, tIfKnown } from "./messages.js";

/** @type {(player: Api.PlayerName) => string} */
export const playerName = (player) => (isDeleted(player) ? t("name.deleted") : player.name);

/** @type {(level: string | null) => string} */
export const levelName = (level) => (level ? (tIfKnown(`level.${level}`) ?? level) : "");

/**
 * Computers have no names, so they get numbers when there are several.
 * @param {Api.Table} table
 * @param {Api.Occupant} seat
 */
export function seatName(table, seat) {
  if (seat.player) return playerName(seat.player);
  if (!seat.computer) return t("name.free_seat");
  const computers = table.seats.filter((each) => each.computer && !each.player);
  if (computers.length === 1) return t("name.computer");
  return t("name.computer_number", { number: computers.indexOf(seat) + 1 });
}

/**
 * Who sits at a table.
 * @param {{ seats: Api.Occupant[] }} table
 * @param {number} [except]
 */
export function company(table, except) {
  const others = table.seats.filter((each) => each.seat !== except);
  const names = others.flatMap(({ player }) => (player ? playerName(player) : []));
  const count = others.filter((each) => each.computer && !each.player).length;
  if (count) names.push(t("name.computers", { count }));
  return listed(names);
}
