// Small pieces of English.

/** @type {(count: number, noun: string) => string} */
export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** @type {(place: number) => string} */
export const ordinal = (place) => `${place}${["st", "nd", "rd"][place - 1] ?? "th"}`;

/** @type {(change: number) => string} */
export const signed = (change) => (change < 0 ? `−${-change}` : `+${change}`);

/** @type {(share: number) => string} */
export const percent = (share) => `${Math.round(100 * share)}%`;

/** @type {(word: string) => string} */
export const capitalised = (word) => word.charAt(0).toUpperCase() + word.slice(1);

/** @type {(rank: string) => string} */
export const withArticle = (rank) => `${/^[a8]/.test(rank) ? "an" : "a"} ${rank}`;

/** @type {(items: string[], type?: "conjunction" | "disjunction") => string} */
export const listed = (items, type) => new Intl.ListFormat("en-GB", { type }).format(items);

/** @param {number} seconds */
export function duration(seconds) {
  if (seconds >= 2 * 86_400) return counted(Math.round(seconds / 86_400), "day");
  if (seconds >= 3600) return counted(Math.round(seconds / 3600), "hour");
  return seconds % 60 ? `${seconds} s` : `${seconds / 60} min`;
}

/** @param {number} seconds */
export function countdown(seconds) {
  if (seconds >= 3600) return duration(seconds);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

/**
 * Computers have no names, so they get numbers when there are several.
 * @param {Api.Table} table
 * @param {Api.Occupant} seat
 */
export function seatName(table, seat) {
  if (seat.player) return seat.player.name;
  if (!seat.computer) return "Free seat";
  const computers = table.seats.filter((each) => each.computer && !each.player);
  return computers.length > 1 ? `Computer ${computers.indexOf(seat) + 1}` : "Computer";
}

/**
 * Who sits at a table.
 * @param {{ seats: Api.Occupant[] }} table
 * @param {number} [except]
 */
export function company(table, except) {
  const others = table.seats.filter((each) => each.seat !== except);
  const names = others.flatMap((each) => each.player?.name ?? []);
  const computers = others.filter((each) => each.computer && !each.player).length;
  if (computers) names.push(computers > 1 ? `${computers} computers` : "the computer");
  return listed(names);
}
