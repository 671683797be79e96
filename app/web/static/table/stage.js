// Plays events on the table one at a time, and keeps the words that go with them.

import { cueFor } from "./cues.js";
import { animate } from "./motion.js";
import { narrate } from "./narrate.js";
import { paced, pause } from "./pace.js";
import { advance } from "./scene.js";
import { playSound } from "./sounds.js";

/** @import { Scene } from "./scene.js" */

export class Stage {
  /** What has happened since the last move began. */
  caption = "";
  /** @type {import("./cues.js").Cue["shout"]} */
  shout;

  /**
   * @param {HTMLElement} element
   * @param {Scene} scene
   * @param {() => void} redraw
   */
  constructor(element, scene, redraw) {
    this.element = element;
    this.scene = scene;
    this.redraw = redraw;
  }

  /** The first drawing, in which every card comes from the stock. */
  deal() {
    animate(this.element, this.redraw, { hold: 0, from: "stock" });
  }

  /** @param {Scene} scene */
  show(scene) {
    this.scene = scene;
    this.shout = undefined;
    this.redraw();
  }

  /**
   * Moves past an event without drawing it.
   * @param {Api.Event} event
   */
  skip(event) {
    const sentence = narrate(event, this.scene);
    this.caption = `${event.type === "move" ? "" : this.caption} ${sentence}`.trim();
    this.scene = advance(this.scene, event);
  }

  /** @param {Api.Event} event */
  async perform(event) {
    const cue = cueFor(event, this.scene);
    this.skip(event);
    if (cue.sound && !document.hidden) playSound(cue.sound);
    if (!paced(cue.hold)) return;
    this.shout = cue.shout;
    animate(this.element, this.redraw, cue);
    await pause(paced(cue.hold));
  }
}
