// The menu at the table: its rules, the last moves, the pace, the keys, and a way out.

import { go } from "../routes.js";
import { button } from "../ui/controls.js";
import { ask, openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { termsOf } from "../ui/terms.js";
import { KEYS } from "./keyboard.js";
import { paceChooser } from "./pace.js";

/** @import { Child } from "../ui/dom.js" */

/** @type {(summary: string, content: Child) => HTMLElement} */
const fold = (summary, content) => h("details", {}, h("summary", {}, summary), content);

export function keyList() {
  const pairs = KEYS.flatMap(([keys, effect]) => [h("dt", {}, keys), h("dd", {}, effect)]);
  return h("dl", { class: "terms" }, pairs);
}

/**
 * @param {import("../routes.js").Visit} visit
 * @param {Api.Game} game
 * @param {string[]} history
 */
export function openMenu({ api, catalogue }, game, history) {
  const leave = async () => {
    const consequence = "A computer takes your seat. If no person is left, the game ends.";
    if (!(await ask("Leave this game?", consequence, "Leave"))) return;
    await api.act(game.id, "leave");
    go("/");
  };
  const own = game.seats[game.you?.seat ?? -1];
  const isPlaying = own && !own.computer && !own.place && game.to_act.length > 0;
  const moves = history.map((sentence) => h("li", {}, sentence));
  openDialog(
    "This table",
    paceChooser(),
    fold("Rules", termsOf(game, catalogue)),
    moves.length > 0 && fold("Last moves", h("ul", { class: "points" }, moves)),
    fold("Keyboard", keyList()),
    isPlaying && button("Leave the game", leave),
  );
}
