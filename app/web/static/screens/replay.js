// An ended game with every card shown, one move at a time.

import { me } from "../api/identity.js";
import { board } from "../table/board.js";
import { paced, pause } from "../table/pace.js";
import { dealOf } from "../table/scene.js";
import { Stage } from "../table/stage.js";
import { button, iconButton, link } from "../ui/controls.js";
import { h, update } from "../ui/dom.js";
import { topBar } from "../ui/layout.js";

/** @import { Visit } from "../routes.js" */

/**
 * @param {Visit} visit
 * @param {string} id
 */
export async function replayScreen({ root, api, signal }, id) {
  const replay = await api.replay(id);
  const you = replay.seats.find(({ player }) => player && player.id === me()?.id)?.seat ?? null;
  const table = h("div", { class: "table replay" });
  const stage = new Stage(table, dealOf(replay, you), draw);
  const steps = stepsOf(replay, stage);
  const last = steps.length - 1;
  let at = 0;
  /** @type {object | null} Identifies the run that is playing, so that an older one can stop. */
  let run = null;

  /** @param {number} index */
  function show(index) {
    const step = steps[index];
    if (!step) return;
    at = index;
    stage.caption = step.caption;
    stage.show(step.scene);
  }

  /** @param {number} index */
  function jump(index) {
    run = null;
    show(Math.max(0, Math.min(index, last)));
  }

  async function playOn() {
    const own = {};
    run = own;
    const isStopped = () => run !== own || signal.aborted;
    show(at === last ? 0 : at);
    while (at < last) {
      for (const event of steps[at + 1]?.events ?? []) {
        await stage.perform(event);
        if (isStopped()) return;
      }
      show(at + 1);
      await pause(Math.max(paced(300), 150));
      if (isStopped()) return;
    }
    jump(last);
  }

  function draw() {
    const position = at === 0 ? "The deal" : `Move ${at} of ${last}`;
    const slider = { type: "range", max: last, "aria-label": "Move", "aria-valuetext": position };
    const oninput = (/** @type {{ target: HTMLInputElement }} */ { target }) =>
      jump(target.valueAsNumber);
    const toggle = () => void (run ? jump(at) : playOn());
    const controls = h(
      "div",
      { class: "actions" },
      h(
        "p",
        { role: "status" },
        position,
        h("span", { class: "unseen" }, `. ${steps[at]?.caption}`),
      ),
      h("input", { ...slider, oninput }),
      h(
        "div",
        { class: "buttons" },
        iconButton("first", "To the deal", () => jump(0)),
        iconButton("back", "Previous move", () => jump(at - 1)),
        button(run ? "Pause" : "Play", toggle, { class: "button primary" }),
        iconButton("next", "Next move", () => jump(at + 1)),
        iconButton("last", "To the end", () => jump(last)),
      ),
    );
    update(table, board(stage), controls);
    for (const input of table.querySelectorAll("input")) input.valueAsNumber = at;
  }

  root.append(h("div", { class: "room" }, topBar("Replay", link("Result", `/game/${id}`)), table));
  root.addEventListener("keydown", (event) => {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (step && !event.altKey && !(event.target instanceof HTMLInputElement)) jump(at + step);
  });
  show(0);
}

/**
 * The deal, then each move with its events and the scene that they lead to.
 * @param {Api.Replay} replay
 * @param {Stage} stage
 */
function stepsOf(replay, stage) {
  /** @type {Api.Event[][]} */
  const groups = [[]];
  for (const event of replay.events) {
    if (event.type === "move") groups.push([]);
    groups.at(-1)?.push(event);
  }
  return groups.map((events) => {
    for (const event of events) stage.skip(event);
    return { events, scene: stage.scene, caption: stage.caption };
  });
}
