// The three ways to begin a game: against computers, as a host, or by quick match.

import { redirect } from "../routes.js";
import { recall, remember } from "../storage.js";
import { chooser, submit } from "../ui/controls.js";
import { duration } from "../ui/formats.js";
import { hint, page, panel } from "../ui/layout.js";
import { t } from "../ui/messages.js";
import { rulesForm } from "./rules-form.js";
import { playerForm } from "./sign-up.js";

/** @import { Visit } from "../routes.js" */

/** @type {(...names: ("private" | "public" | "people" | "anyone")[]) => Parameters<typeof chooser>[2]} */
const choices = (...names) =>
  names.map((name) => ({ name, title: t(`new.${name}`), description: t(`new.${name}.about`) }));

/** @param {Visit} visit */
export function computerScreen(visit) {
  const { min_seats, max_seats, computers } = visit.catalogue;
  const rules = rulesForm(visit.catalogue);
  const levels = computers.map((level) => ({
    ...level,
    description: t("new.level", { description: level.description, xp: level.xp }),
  }));
  // Make every chooser now and hide the spare ones, so that each keeps its level when the number of
  // opponents changes.
  const choosers = Array.from({ length: max_seats - 1 }, (_, index) =>
    chooser(t("new.opponent", { number: index + 1 }), `level ${index}`, levels, "medium"),
  );
  /** @param {string} count */
  const showChoosers = (count) => {
    for (const [index, each] of choosers.entries()) each.hidden = index >= Number(count);
    rules.useSeats(Number(count) + 1);
  };
  showChoosers(String(min_seats - 1));
  gameForm(
    visit,
    t("new.custom"),
    (field) => {
      const length = Number(field("opponents"));
      const chosen = Array.from({ length }, (_, index) => field(`level ${index}`));
      return visit.api.create({ ...rules.take(), computers: chosen });
    },
    chooser(
      t("new.opponents"),
      "opponents",
      sizes(visit.catalogue, 1),
      String(min_seats - 1),
      showChoosers,
    ),
    choosers,
    rules.fields,
    submit(t("new.deal")),
  );
}

/** @param {Visit} visit */
export function hostScreen(visit) {
  const { min_seats, default_turn_seconds } = visit.catalogue;
  const rules = rulesForm(visit.catalogue);
  const clocks = [...new Set([30, default_turn_seconds, 86_400, 0])].map((seconds) => ({
    name: String(seconds),
    title: seconds ? duration(seconds) : t("new.no_clock"),
  }));
  gameForm(
    visit,
    t("new.host"),
    (field) =>
      visit.api.create({
        ...rules.take(),
        seat_count: Number(field("seats")),
        turn_seconds: Number(field("clock")) || null,
        clock_when_alone: false, // computers can wait for a phone that has gone to sleep
        visibility: field("visibility"),
      }),
    chooser(t("new.seats"), "seats", sizes(visit.catalogue), String(min_seats), (count) =>
      rules.useSeats(Number(count)),
    ),
    chooser(t("new.clock"), "clock", clocks, String(default_turn_seconds)),
    chooser(t("new.visibility"), "visibility", choices("private", "public"), "private"),
    rules.fields,
    submit(t("new.open")),
  );
}

/** @param {Visit} visit */
export function quickScreen(visit) {
  const { min_seats, presets, default_preset } = visit.catalogue;
  const oneDeck = sizes(visit.catalogue).filter(({ description }) => !description);
  const last = recall("quick match");
  gameForm(
    visit,
    t("new.quick"),
    (field) => {
      const wishes = { preset: field("preset"), opponents: field("opponents") };
      remember("quick match", wishes);
      return visit.api.quickMatch({ ...wishes, seat_count: Number(field("seats")) });
    },
    hint(t("new.quick.about")),
    chooser(t("new.seats"), "seats", oneDeck, String(min_seats)),
    chooser(t("rules.title"), "preset", presets, last?.preset ?? default_preset),
    chooser(
      t("new.against"),
      "opponents",
      choices("people", "anyone"),
      last?.opponents ?? "people",
    ),
    submit(t("new.find")),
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

/**
 * The sizes of table, as choices. Those that need two decks have a description that says so.
 * @param {Api.Catalogue} catalogue
 * @param {number} [uncounted] 1 to count opponents rather than seats.
 */
function sizes({ min_seats, max_seats, max_seats_with_one_deck: limit }, uncounted = 0) {
  return Array.from({ length: max_seats - min_seats + 1 }, (_, index) => {
    const seats = min_seats + index;
    const name = String(seats - uncounted);
    return { name, title: name, description: seats > limit ? t("new.two_decks", { limit }) : "" };
  });
}
