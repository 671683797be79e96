// The pieces that pages are made of.

import { icon, link } from "./controls.js";
import { h } from "./dom.js";

/** @import { Child, Children } from "./dom.js" */

/**
 * @param {string} title
 * @param {Child} [extra] For the right-hand corner.
 */
export function topBar(title, extra) {
  const back = link(icon("back"), "/", { class: "button round", "aria-label": "Start page" });
  return h("header", { class: "top-bar" }, back, h("h1", {}, title), extra);
}

/** @type {(title: string, ...children: Children) => HTMLElement} */
export const page = (title, ...children) => h("div", { class: "page" }, topBar(title), ...children);

/** @type {(title: string | null, ...children: Children) => HTMLElement} */
export const panel = (title, ...children) =>
  h("section", { class: "panel", "data-key": title }, title && h("h2", {}, title), ...children);

/** @type {(text: string) => HTMLElement} */
export const hint = (text) => h("p", { class: "hint" }, text);

/** @type {(rows: Child[]) => HTMLElement} */
export const list = (rows) => h("ul", { class: "rows" }, rows);

/**
 * A panel that is left out while it has no rows.
 * @type {(title: string, rows: Child[]) => Child}
 */
export const listPanel = (title, rows) => rows.length > 0 && panel(title, list(rows));

/**
 * @param {{ key: string | number, badge?: Child, title: string, detail?: string }} about
 * @param {Children} actions
 */
export function row({ key, badge, title, detail }, ...actions) {
  const text = h("div", { class: "about" }, h("bdi", {}, title), detail && h("small", {}, detail));
  return h("li", { "data-key": key }, badge, text, ...actions);
}

/**
 * A player's initial, on a colour that is always theirs. Null stands for a computer.
 * @param {Api.PlayerName | null} player
 */
export function avatar(player) {
  if (!player) return h("span", { class: "avatar computer" }, icon("computer"));
  const hue = [...player.id].reduce((sum, each) => (sum * 31 + each.charCodeAt(0)) % 360, 0);
  const [initial] = player.name.toUpperCase();
  return h("span", { class: "avatar", "--hue": hue, "aria-hidden": true }, initial);
}

/** @type {(player: Api.PlayerName, detail: string, ...actions: Children) => HTMLElement} */
export const playerRow = (player, detail, ...actions) =>
  row({ key: player.id, badge: avatar(player), title: player.name, detail }, ...actions);
