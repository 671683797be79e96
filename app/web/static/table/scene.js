// What lies on the table at one moment. A view gives a scene, and each event gives the next one,
// so animation and replay need no rules.

import { sorted } from "../cards/names.js";
import { rulesInEffect } from "../ui/idle-rules.js";
import { seatName } from "../ui/names.js";

/**
 * @typedef {object} Seat
 * @property {number} seat
 * @property {string} name
 * @property {Api.PlayerName | null} player
 * @property {string | null} computer
 * @property {boolean} ready
 * @property {number | null} place
 * @property {string[]} hand
 * @property {string[][]} faceUp
 * @property {(string | null)[]} faceDown By position. Null once played.
 */

/**
 * @typedef {object} Scene
 * @property {Seat[]} seats
 * @property {Api.Rules} rules
 * @property {Api.Game["series"]} series
 * @property {number | null} you
 * @property {boolean} isReplay
 * @property {boolean} settingUp
 * @property {number[]} toAct
 * @property {string | null} deadline
 * @property {number} direction
 * @property {Api.NextCard | null} nextCard
 * @property {string[]} pile
 * @property {number} stock
 * @property {number} burned
 * @property {Api.Move | null} lastMove
 * @property {number | null} mover Who made the last move, until the turn has passed on.
 * @property {"burned" | "skipped" | null} outcome The last of these that the move led to.
 * @property {number | null} standIn The seat, if a computer made the last move for a person.
 */

/** Stands for a card that the viewer may not see. */
export const HIDDEN = "?";

const NO_MOVE_YET = { lastMove: null, mover: null, outcome: null, standIn: null };

/** @type {(count: number) => string[]} */
const hidden = (count) => Array(count).fill(HIDDEN);

/** @type {(table: Api.Table, occupant: Api.Occupant) => Pick<Seat, "seat" | "name" | "player">} */
const sitter = (table, occupant) => ({
  seat: occupant.seat,
  name: seatName(table, occupant),
  player: occupant.player,
});

/**
 * @param {Api.Game} game
 * @returns {Scene}
 */
export function sceneOf(game) {
  return {
    seats: game.seats.map((each) => ({
      ...sitter(game, each),
      computer: each.computer,
      ready: each.ready,
      place: each.place,
      hand: each.seat === game.you?.seat ? game.you.hand : hidden(each.hand_count),
      faceUp: each.face_up,
      faceDown: each.face_up.map((_, at) => (each.face_down.includes(at) ? HIDDEN : null)),
    })),
    rules: rulesInEffect(game),
    series: game.series,
    you: game.you?.seat ?? null,
    isReplay: false,
    settingUp: game.status === "setup",
    toAct: game.to_act,
    deadline: game.deadline,
    direction: game.direction,
    nextCard: game.next_card,
    pile: game.pile,
    stock: game.stock_count,
    burned: game.burned_count,
    ...NO_MOVE_YET,
  };
}

/**
 * The first scene of a replay, in which nothing is hidden.
 * @param {Api.Replay} replay
 * @param {number | null} you
 * @returns {Scene}
 */
export function dealOf(replay, you) {
  const dealt = replay.events.find((event) => event.type === "dealt");
  return {
    seats: replay.seats.map((each) => {
      const cards = dealt?.seats[each.seat];
      return {
        ...sitter(replay, each),
        computer: cards?.computer ?? null,
        ready: false,
        place: null,
        hand: cards?.hand ?? [],
        faceUp: cards?.face_up ?? [],
        faceDown: cards?.face_down ?? [],
      };
    }),
    rules: rulesInEffect(replay),
    series: null,
    you,
    isReplay: true,
    settingUp: replay.moves.some(({ move }) => move.type === "ready"),
    toAct: [],
    deadline: null,
    direction: 1,
    nextCard: null,
    pile: [],
    stock: dealt?.stock_count ?? 0,
    burned: 0,
    ...NO_MOVE_YET,
  };
}

/**
 * The scene after an event. An event of an unknown type changes nothing.
 * @param {Scene} before
 * @param {Api.Event} event
 */
export function advance(before, event) {
  const scene = structuredClone(before);
  scene.standIn = standInAt(before, event);
  if (event.type === "turn" || event.type === "ended") {
    scene.toAct = event.type === "turn" ? event.to_act : [];
    scene.mover = null;
    scene.deadline = null; // set from the view, once the animation has caught up
    scene.settingUp &&= !scene.seats.every((each) => each.ready);
  }
  const seat = "seat" in event && scene.seats[event.seat];
  if (!seat) return scene;
  switch (event.type) {
    case "move":
      applyMove(scene, seat, event.move);
      break;
    case "revealed":
      if (scene.lastMove?.type === "flip") seat.faceDown[scene.lastMove.position] = null;
      else scene.stock -= 1;
      scene.pile.push(event.card);
      break;
    case "picked_up":
      seat.faceUp = seat.faceUp.map((cards) =>
        cards.filter((card) => !event.cards.some((each) => each === card)),
      );
      give(scene, seat, event.cards);
      scene.pile = [];
      break;
    case "burned":
      scene.burned += event.cards.length;
      // Jokers that force a pick-up leave the game alone, and the rest of the pile stays.
      scene.pile = scene.pile.slice(0, -event.cards.length);
      scene.outcome = event.type;
      break;
    case "skipped":
      scene.outcome = event.type;
      break;
    case "drew":
      give(scene, seat, event.cards ?? hidden(event.count));
      scene.stock -= event.count;
      break;
    case "reversed":
      scene.direction = event.direction;
      break;
    case "went_out":
      seat.place = event.place;
      break;
    case "taken_over":
      seat.computer = event.computer;
      break;
    case "reclaimed":
      seat.computer = null;
      break;
  }
  return scene;
}

/**
 * The person's seat, if the event is a move that a computer made for them, or follows from one.
 * @type {(scene: Scene, event: Api.Event) => number | null}
 */
export function standInAt(scene, event) {
  if (event.type === "taken_over" || event.type === "reclaimed") return null;
  if (event.type !== "move") return scene.standIn;
  return event.by === "computer" && scene.seats[event.seat]?.player ? event.seat : null;
}

/** @type {(scene: Scene, seat: Seat, move: Api.Move) => void} */
function applyMove(scene, seat, move) {
  scene.lastMove = move;
  scene.mover = seat.seat;
  scene.outcome = null;
  scene.nextCard = null;
  if (move.type === "ready") seat.ready = true;
  if (move.type === "play") {
    for (const card of move.cards) take(seat, card);
    scene.pile.push(...move.cards);
  }
  if (move.type === "swap" || move.type === "stack") {
    const position = seat.faceUp.find((cards) => cards.includes(move.face_up)) ?? [];
    take(seat, move.hand);
    if (move.type === "swap") give(scene, seat, position.splice(0));
    position.push(move.hand);
  }
}

/** @type {(seat: Seat, card: string) => void} */
function take(seat, card) {
  const from = seat.faceUp.find((cards) => cards.includes(card)) ?? seat.hand;
  from.splice(Math.max(0, from.indexOf(card)), 1); // in a hidden hand, any card will do
}

/** @type {(scene: Scene, seat: Seat, cards: string[]) => void} */
function give(scene, seat, cards) {
  const isOpen = scene.isReplay || seat.seat === scene.you;
  seat.hand = isOpen ? sorted([...seat.hand, ...cards]) : hidden(seat.hand.length + cards.length);
}
