// The server is often several moves ahead. This queues its views and shows them at a human pace.

import { narrate } from "./narrate.js";
import { sceneOf } from "./scene.js";

// When further behind than this, as after a lost connection, skip the animation of other seats'
// events. Watching it all would use up the player's turn time.
const MOST_EVENTS_BEHIND = 45;

export class Playback {
  #queue = Promise.resolve();
  #skipTo = 0;

  /**
   * @param {Api.Game} game
   * @param {import("./stage.js").Stage} stage
   * @param {(sentence: string) => void} tell
   * @param {AbortSignal} signal
   */
  constructor(game, stage, tell, signal) {
    this.shown = game;
    this.latest = game;
    this.stage = stage;
    this.tell = tell;
    this.signal = signal;
  }

  /**
   * Both the poll and the reply to a move bring views, so an event may arrive twice.
   * @param {Api.Game} game
   */
  add(game) {
    if (game.version <= this.latest.version) return;
    const events = game.events.filter((event) => event.n > this.latest.version);
    this.latest = game;
    this.#queue = this.#queue.then(() => this.#show(game, events));
  }

  /**
   * Shows a view whose version may be unchanged. After a game ends, its rematch and rating change
   * without a new version.
   * @param {Api.Game} game
   */
  amend(game) {
    if (game.version < this.latest.version) return;
    this.latest = game;
    this.#queue = this.#queue.then(() => this.#show(game, []));
  }

  catchUp() {
    this.#skipTo = this.latest.version;
  }

  /** @type {(game: Api.Game, events: Api.Event[]) => Promise<void>} */
  async #show(game, events) {
    for (const event of events) {
      if (this.signal.aborted) return;
      this.tell(narrate(event, this.stage.scene));
      const isOwn = "seat" in event && event.seat === game.you?.seat && !game.you.taken_over;
      const isFarBehind = this.latest.version - event.n > MOST_EVENTS_BEHIND && !isOwn;
      if (isFarBehind || event.n <= this.#skipTo) this.stage.skip(event);
      else await this.stage.perform(event);
    }
    if (this.signal.aborted) return;
    // Events only drive the animation. The view decides what is finally on the table.
    this.shown = game;
    this.stage.show(sceneOf(game));
  }
}
