// Messages that float over any screen.

import { ApiError, connection } from "../api/request.js";
import { h } from "./dom.js";

/** @param {string} text */
export function toast(text) {
  const note = h("p", { class: "notice" }, text);
  document.getElementById("toasts")?.replaceChildren(note);
  setTimeout(() => note.remove(), 5000);
}

/** @param {unknown} error */
export function toastError(error) {
  if (error instanceof ApiError) toast(error.message);
  else if (!wasCancelled(error)) throw error;
}

/** @param {unknown} error */
export function wasCancelled(error) {
  return error instanceof DOMException && error.name === "AbortError";
}

export function showConnectionTrouble() {
  const place = document.getElementById("connection");
  const note = h("p", { class: "notice trouble" }, "Connection lost. Reconnecting…");
  connection.addEventListener("trouble", () => note.isConnected || place?.append(note));
  connection.addEventListener("fine", () => note.remove());
  addEventListener("hashchange", () => note.remove()); // the calls in trouble are cancelled
}
