// The three ways to begin a game: against computers, as a host, or by quick match.

import { redirect } from "../routes.js";
import { recall, remember } from "../storage.js";
import { chooser, submit } from "../ui/controls.js";
import { hint, page, panel } from "../ui/layout.js";
import { duration } from "../ui/words.js";
import { rulesForm } from "./rules-form.js";
import { playerForm } from "./sign-up.js";

/** @import { Visit } from "../routes.js" */

const VISIBILITIES = [
  { name: "private", title: "Private", description: "Only those with the code or the link." },
  { name: "public", title: "Public", description: "Anyone can find it, join and watch." },
];
const OPPONENTS = [
  { name: "people", title: "People", description: "If nobody comes, you are offered a computer." },
  { name: "anyone", title: "People or bots", description: "Bots are other people's programs." },
];

/** @param {Visit} visit */
export function computerScreen(visit) {
  const { min_seats, max_seats, computers } = visit.catalogue;
  const rules = rulesForm(visit.catalogue);
  const levels = computers.map((level) => ({
    ...level,
    description: `${level.description} Worth ${level.xp} XP each.`,
  }));
  // Make every chooser now and hide the spare ones, so that each keeps its level when the number of
  // opponents changes.
  const choosers = Array.from({ length: max_seats - 1 }, (_, index) =>
    chooser(`Opponent ${index + 1}`, `level ${index}`, levels, "medium"),
  );
  /** @param {string} count */
  const showChoosers = (count) => {
    for (const [index, each] of choosers.entries()) each.hidden = index >= Number(count);
  };
  showChoosers(String(min_seats - 1));
  gameForm(
    visit,
    "Custom game",
    (field) => {
      const length = Number(field("opponents"));
      const chosen = Array.from({ length }, (_, index) => field(`level ${index}`));
      return visit.api.create({ ...rules.take(), computers: chosen });
    },
    numberChooser("Opponents", "opponents", min_seats - 1, max_seats - 1, showChoosers),
    choosers,
    rules.fields,
    submit("Deal"),
  );
}

/** @param {Visit} visit */
export function hostScreen(visit) {
  const { min_seats, max_seats, default_turn_seconds } = visit.catalogue;
  const rules = rulesForm(visit.catalogue);
  const clocks = [...new Set([30, default_turn_seconds, 86_400, 0])].map((seconds) => ({
    name: String(seconds),
    title: seconds ? duration(seconds) : "No clock",
  }));
  gameForm(
    visit,
    "Host a table",
    (field) =>
      visit.api.create({
        ...rules.take(),
        seat_count: Number(field("seats")),
        turn_seconds: Number(field("clock")) || null,
        clock_when_alone: false, // computers can wait for a phone that has gone to sleep
        visibility: field("visibility"),
      }),
    numberChooser("Seats", "seats", min_seats, max_seats),
    chooser("Time for each turn", "clock", clocks, String(default_turn_seconds)),
    chooser("Who can join", "visibility", VISIBILITIES, "private"),
    rules.fields,
    submit("Open the table"),
  );
}

/** @param {Visit} visit */
export function quickScreen(visit) {
  const { min_seats, max_seats, presets, default_preset } = visit.catalogue;
  const last = recall("quick match");
  gameForm(
    visit,
    "Quick match",
    (field) => {
      const wishes = { preset: field("preset"), opponents: field("opponents") };
      remember("quick match", wishes);
      return visit.api.quickMatch({ ...wishes, seat_count: Number(field("seats")) });
    },
    hint("You meet whoever asks for the same game. There is a clock, and the result is rated."),
    numberChooser("Seats", "seats", min_seats, max_seats),
    chooser("Rules", "preset", presets, last?.preset ?? default_preset),
    chooser("Against", "opponents", OPPONENTS, last?.opponents ?? "people"),
    submit("Find opponents"),
  );
}

/**
 * @param {Visit} visit
 * @param {string} title
 * @param {(field: (name: string) => string) => Promise<Api.Game>} begin
 * @param {import("../ui/dom.js").Children} fields
 */
function gameForm({ root, api }, title, begin, ...fields) {
  const ask = playerForm(
    api,
    async (field) => redirect(`/game/${(await begin(field)).id}`),
    ...fields,
  );
  root.append(page(title, panel(null, ask)));
}

/** @type {(legend: string, name: string, least: number, most: number, onChange?: (value: string) => void) => HTMLElement} */
function numberChooser(legend, name, least, most, onChange) {
  const numbers = Array.from({ length: most - least + 1 }, (_, index) => String(least + index));
  const choices = numbers.map((each) => ({ name: each, title: each }));
  return chooser(legend, name, choices, String(least), onChange);
}
