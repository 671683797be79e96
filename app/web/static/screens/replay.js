// An ended game with every card shown, one move at a time.

import { readyReview } from "../api/follow.js";
import { me } from "../api/identity.js";
import { board } from "../table/board.js";
import { paced, pause } from "../table/pace.js";
import { dealOf } from "../table/scene.js";
import { Stage } from "../table/stage.js";
import { betterMove, labelTag, slipsOf } from "../table/verdicts.js";
import { button, iconButton, link } from "../ui/controls.js";
import { h, update } from "../ui/dom.js";
import { topBar } from "../ui/layout.js";
import { t } from "../ui/messages.js";

/** @import { Visit } from "../routes.js" */

const REPEATS = { "data-repeats": true };

/**
 * @param {Visit} visit
 * @param {string} id
 * @param {string} eventNumber The event to start at. If given, the coach's verdicts are shown too.
 */
export async function replayScreen({ root, api, signal }, id, eventNumber) {
  const replay = await api.replay(id);
  const slips = eventNumber ? slipsOf(await readyReview(api, id)) : null;
  const you = replay.seats.find(({ player }) => player && player.id === me()?.id)?.seat ?? null;
  const table = h("div", { class: "table replay" });
  const stage = new Stage(table, dealOf(replay, you), draw);
  const steps = stepsOf(replay, stage);
  const last = steps.length - 1;
  /** @type {(n: number) => number} */
  const stepOf = (n) => steps.findIndex(({ events }) => events.some((event) => event.n === n));
  const marks = new Map(slips?.map((each) => [stepOf(each.n), each]));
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
    const position =
      at === 0 ? t("replay.deal") : t("replay.position", { number: at, total: last });
    const slider = {
      type: "range",
      max: last,
      "aria-label": t("replay.slider"),
      "aria-valuetext": position,
    };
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
      slips && verdict(marks.get(at)),
      slips && markRow(marks, last, jump),
      h("input", { ...slider, oninput }),
      h(
        "div",
        { class: "buttons" },
        iconButton("first", t("replay.first"), () => jump(0)),
        iconButton("back", t("replay.previous"), () => jump(at - 1), REPEATS),
        button(run ? t("replay.pause") : t("replay.play"), toggle, { class: "button primary" }),
        iconButton("next", t("replay.next"), () => jump(at + 1), REPEATS),
        iconButton("last", t("replay.last"), () => jump(last)),
      ),
    );
    update(table, board(stage), controls);
    for (const input of table.querySelectorAll("input")) input.valueAsNumber = at;
  }

  const back = slips
    ? link(t("review.title"), `/review/${id}`)
    : link(t("result.title"), `/game/${id}`);
  root.append(h("div", { class: "room" }, topBar(t("replay.title"), back), table));
  root.addEventListener("keydown", (event) => {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (step && !event.altKey && !(event.target instanceof HTMLInputElement)) jump(at + step);
  });
  jump(stepOf(Number(eventNumber)));
}

/** @param {Api.Decision} [decision] */
function verdict(decision) {
  const words = decision && h("span", {}, labelTag(decision), ` ${betterMove(decision)}`);
  return h("p", { class: "coach", role: "status" }, words);
}

/** @type {(marks: Map<number, Api.Decision>, last: number, jump: (step: number) => void) => HTMLElement} */
function markRow(marks, last, jump) {
  const buttons = [...marks].map(([step, { label }]) =>
    button("", () => jump(step), {
      class: label,
      "aria-label": t("replay.mark", { number: step, label: t(`review.label.${label}`) }),
      "--at": step / last,
    }),
  );
  return h("div", { class: "marks" }, buttons);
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
