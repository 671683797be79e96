// A game from the deal to the result, for a player or a spectator.

import { followGame, hasEnded, onNews } from "../api/follow.js";
import { moveButtons, prompt } from "../table/actions.js";
import { board } from "../table/board.js";
import { Choice } from "../table/choice.js";
import { keepFocus, listenForKeys } from "../table/keyboard.js";
import { openMenu } from "../table/menu.js";
import { Playback } from "../table/playback.js";
import { resultPanel } from "../table/result.js";
import { sceneOf } from "../table/scene.js";
import { Stage } from "../table/stage.js";
import { button, iconButton, PRIMARY } from "../ui/controls.js";
import { h, update } from "../ui/dom.js";
import { topBar } from "../ui/layout.js";
import { toastError } from "../ui/notices.js";
import { rulesTitle } from "../ui/terms.js";

const SENTENCES_KEPT = 20;

/**
 * @param {import("../routes.js").Visit} visit
 * @param {Api.Game} game
 */
export async function play(visit, game) {
  const { root, api, catalogue, signal } = visit;
  const table = h("div", { class: "table", tabindex: -1, role: "group", "aria-label": "Table" });
  const log = h("div", { class: "unseen", role: "log" });
  const stage = new Stage(table, sceneOf(game), draw);
  const playback = new Playback(game, stage, tell, signal);
  /** @type {{ cards: string[], seq?: number }} */
  let raised = { cards: [] };
  let sending = false;

  /** What the player may do now. Nothing, once the server has moved past what is on show. */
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
      playback.add(await api.move(game.id, move, playback.latest.version));
    } catch (error) {
      toastError(error);
    } finally {
      sending = false;
      raised = { cards: [] };
      draw();
    }
  }

  /** @param {string} sentence */
  function tell(sentence) {
    if (sentence) log.append(h("p", {}, sentence));
    if (log.childElementCount > SENTENCES_KEPT) log.firstChild?.remove();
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
        button("Take my seat back", () => api.act(game.id, "reclaim"), PRIMARY),
      isOnlooker && hasEnded(latest) && button("Skip to the result", () => playback.catchUp()),
    );
    const asked = h("p", { role: "status" }, prompt(stage.scene, input.choice));
    update(
      table,
      board(stage, own && !hasEnded(shown) ? input : undefined),
      hasEnded(shown)
        ? resultPanel(api, shown)
        : h("div", { class: "actions", "data-yours": yourTurn }, asked, buttons),
    );
    table.toggleAttribute("data-ended", hasEnded(shown));
    document.title = yourTurn ? "Your turn · Palace" : "Palace";
    keepFocus(table);
  }

  const history = () => [...log.children].map((each) => each.textContent).reverse();
  const menu = iconButton("menu", "Menu", () => openMenu(visit, playback.latest, history()));
  const title = `${game.you ? "" : "Watching "}${rulesTitle(game, catalogue)}`;
  root.replaceChildren(h("div", { class: "room" }, topBar(title, menu), table, log));
  listenForKeys(table);
  if (game.moves_played === 0) stage.deal();
  else draw();
  const clock = setInterval(() => stage.scene.deadline && draw(), 1000);
  signal.addEventListener("abort", () => clearInterval(clock));

  for await (const view of followGame(api, game)) playback.add(view);

  // A poll of an ended game returns at once, so it is the inbox that tells of a rematch.
  if (game.you) {
    const refresh = async () => playback.add(await api.game(game.id));
    await onNews(api, refresh);
  }
}
