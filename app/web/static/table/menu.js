// The dialogs at the table: the help with this table's rules, and the menu.

import { go } from "../routes.js";
import { button } from "../ui/controls.js";
import { ask, openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { points, specials, steps, tips } from "../ui/how-to-play.js";
import { rulesTitle, termsOf } from "../ui/terms.js";
import { KEYS } from "./keyboard.js";
import { paceChooser } from "./pace.js";

/** @import { Child } from "../ui/dom.js" */

/** @type {(summary: string, content: Child) => HTMLElement} */
const fold = (summary, content) => h("details", {}, h("summary", {}, summary), content);

export function keyList() {
  const pairs = KEYS.flatMap(([keys, effect]) => [h("dt", {}, keys), h("dd", {}, effect)]);
  return h("dl", { class: "terms" }, pairs);
}

/** @type {(game: Api.Game, catalogue: Api.Catalogue) => HTMLDialogElement} */
export function openHelp(game, catalogue) {
  return openDialog(
    "How to play",
    steps(),
    specials(game.rules),
    h("h3", {}, `This table: ${rulesTitle(game, catalogue)}`),
    termsOf(game, catalogue),
    fold("Tips", tips()),
  );
}

/**
 * @param {import("../routes.js").Visit} visit
 * @param {Api.Game} game
 * @param {string[]} history
 */
export function openMenu({ api, catalogue }, game, history) {
  const leave = async () => {
    const consequence = game.rated
      ? "This game is rated, and leaving can cost you rating."
      : "A computer takes your seat. If no person is left, the game ends.";
    if (!(await ask("Leave this game?", consequence, "Leave"))) return;
    await api.act(game.id, "leave");
    go("/");
  };
  const own = game.seats[game.you?.seat ?? -1];
  const isPlaying = own && !own.computer && !own.place && game.to_act.length > 0;
  return openDialog(
    "This table",
    paceChooser(),
    fold("Rules", termsOf(game, catalogue)),
    history.length > 0 && fold("Last moves", points("ul", history)),
    fold("Keyboard", keyList()),
    isPlaying && button("Leave the game", leave),
  );
}
