// A game from the deal to the result, for a player or a spectator.

import { followEndedGame, followGame, hasEnded } from "../api/follow.js";
import { HOME } from "../routes.js";
import { announce } from "../site/announce.js";
import { clockNote, moveButtons, prompt } from "../table/actions.js";
import { Aftermath } from "../table/aftermath.js";
import { Alerts } from "../table/alerts.js";
import { board } from "../table/board.js";
import { Choice } from "../table/choice.js";
import { Commentary } from "../table/commentary.js";
import { listenForDrags } from "../table/drag.js";
import { allowsHints, askForHint } from "../table/hints.js";
import { keepFocus, listenForKeys } from "../table/keyboard.js";
import { openHelp, openMenu } from "../table/menu.js";
import { Playback } from "../table/playback.js";
import { Reactions, reactionsAreOn } from "../table/reactions.js";
import { resultPanel } from "../table/result.js";
import { sceneOf } from "../table/scene.js";
import { seriesSummary } from "../table/series.js";
import { wakeSound } from "../table/sounds.js";
import { Stage } from "../table/stage.js";
import { awaitNextRound, noteVisit, tournamentRoute } from "../tournament/summons.js";
import { timeUntil } from "../tournament/words.js";
import { button, iconButton, PRIMARY } from "../ui/controls.js";
import { h, update } from "../ui/dom.js";
import { topBarUnder } from "../ui/layout.js";
import { t } from "../ui/messages.js";
import { toastError } from "../ui/notices.js";
import { rulesTitle } from "../ui/terms.js";

/**
 * @param {import("../routes.js").Visit} visit
 * @param {Api.Game} game
 */
export async function play(visit, game) {
  const { root, api, catalogue, signal } = visit;
  const table = h("div", {
    class: "table",
    tabindex: -1,
    role: "group",
    "aria-label": t("table.label"),
  });
  const log = new Commentary();
  const stage = new Stage(table, sceneOf(game), draw);
  const playback = new Playback(game, stage, (sentence) => log.tell(sentence), signal);
  const aftermath = new Aftermath(api, game, (view) => playback.amend(view));
  const reactions = new Reactions(visit, game, table);
  const alerts = new Alerts(game, table, signal);
  /** @type {{ cards: string[], seq?: number, text?: string }} `text` is set for a hint. */
  let raised = { cards: [] };
  let hadTurn = false;
  let sending = false;
  let isDeserted = false;

  /** @param {Api.Game} view */
  function receive(view) {
    reactions.hear(view);
    playback.add(view);
  }

  /**
   * The moves that the player may make now. There are none while a move is being sent, or if the
   * table on screen is behind the player's latest move.
   */
  function currentChoice() {
    const { you } = playback.shown;
    const isCurrent = you && !sending && you.seq === playback.latest.you?.seq;
    const choice = new Choice(isCurrent ? you.legal_moves : [], you?.hand ?? []);
    // The clock, or the player's other device, may have moved since the cards were raised.
    if (raised.seq === you?.seq) choice.raised = raised.cards;
    return choice;
  }

  /** @param {string[]} cards */
  function tap(cards) {
    const choice = currentChoice();
    choice.toggle(cards);
    raised = { cards: choice.raised, seq: playback.shown.you?.seq };
    const [exchange, another] = choice.exchange;
    if (exchange && !another) send(exchange);
    else draw();
  }

  /** @param {Api.Move} move */
  async function send(move) {
    sending = true;
    draw();
    try {
      receive(await api.move(game.id, move, playback.latest.version));
    } catch (error) {
      toastError(error);
    } finally {
      sending = false;
      raised = { cards: [] };
      draw();
    }
  }

  async function showHint() {
    raised = (await askForHint(api, playback.latest)) ?? raised;
    table.focus();
    draw();
  }

  /** @param {HTMLDialogElement} dialog */
  function returnFrom(dialog) {
    dialog.addEventListener("close", () => {
      draw(); // a switch may have changed
      table.focus();
      keepFocus(table);
    });
  }

  function draw() {
    if (signal.aborted) return;
    const { shown, latest } = playback;
    const input = { choice: currentChoice(), tap, send };
    const own = stage.scene.seats[stage.scene.you ?? -1];
    const yourTurn = input.choice.moves.length > 0;
    const stillIn = stage.scene.seats.filter((seat) => !seat.place);
    const isOnlooker = stillIn.length > 1 && stillIn.every((seat) => seat !== own);
    const buttons = h(
      "div",
      { class: "buttons" },
      moveButtons(input),
      own?.computer &&
        !own.place &&
        button(t("move.reclaim"), () => api.act(game.id, "reclaim"), PRIMARY),
      isOnlooker && hasEnded(latest) && button(t("move.skip"), () => playback.catchUp()),
    );
    const hint = yourTurn && raised.seq === shown.you?.seq && raised.text;
    const asked = h("p", { role: "status" }, hint || prompt(stage.scene, input.choice));
    update(
      table,
      board(stage, own && !hasEnded(shown) ? input : undefined),
      !hasEnded(shown) && seriesSummary(shown),
      hasEnded(shown)
        ? resultPanel(aftermath, shown)
        : h("div", { class: "actions", "data-yours": yourTurn }, clockNote(shown), asked, buttons),
    );
    table.toggleAttribute("data-ended", hasEnded(shown));
    document.title = yourTurn ? t("app.your_turn") : t("app.name");
    const roundEnd = !hasEnded(shown) && game.round_ends_at;
    update(roundClock, roundEnd && t("tournament.time_left", { time: timeUntil(roundEnd) }));
    hintButton.disabled = !yourTurn;
    hintButton.hidden = !allowsHints(shown) || hasEnded(shown);
    reactButton.hidden = !shown.you || !reactionsAreOn() || isDeserted;
    keepFocus(table, yourTurn !== hadTurn);
    hadTurn = yourTurn;
    announce(shown);
    alerts.note(shown);
  }

  /** Hears reactions after the end, for as long as the others are likely to be there. */
  async function linger() {
    if (game.seats.every(({ player, seat }) => !player || seat === game.you?.seat)) return;
    for await (const view of followEndedGame(api, playback.latest)) reactions.hear(view);
    isDeserted = true;
    draw();
  }

  const hintButton = iconButton("bulb", t("coach.hint"), showHint, { "aria-keyshortcuts": "H" });
  const reactButton = iconButton("smile", t("reactions.send"), () =>
    returnFrom(reactions.openPicker()),
  );
  const roundClock = h("span", { class: "round-clock", role: "timer" });
  const bar = topBarUnder(
    tournamentRoute(game) ?? HOME,
    [titleOf(game, catalogue), game.round_ends_at && roundClock],
    hintButton,
    reactButton,
    iconButton("help", t("help.title"), () => returnFrom(openHelp(game, catalogue))),
    iconButton("menu", t("menu.open"), () =>
      returnFrom(openMenu(visit, playback.latest, log.newestFirst)),
    ),
  );
  stage.caption = await log.recall(api, game);
  const room = h("div", { class: "room" }, bar, table, log.element, reactions.element);
  root.replaceChildren(room);
  noteVisit(game);
  listenForKeys(room);
  listenForDrags(table);
  wakeSound();
  for (const type of ["pointerup", "keydown"]) room.addEventListener(type, wakeSound);
  if (game.moves_played === 0) stage.deal();
  else draw();
  const clock = setInterval(
    () => (stage.scene.deadline || roundClock.hasChildNodes()) && draw(),
    1000,
  );
  signal.addEventListener("abort", () => clearInterval(clock));

  for await (const view of followGame(api, game)) receive(view);
  await Promise.all([aftermath.follow(), linger(), awaitNextRound(api, game)]);
}

/** @type {(game: Api.Game, catalogue: Api.Catalogue) => string} */
function titleOf(game, catalogue) {
  let rules = rulesTitle(game, catalogue);
  if (game.tournament_round) rules = t("tournament.game", { number: game.tournament_round });
  else if (game.series) rules = t("series.game", { number: game.series.number, rules });
  return game.you ? rules : t("table.watching", { rules });
}
