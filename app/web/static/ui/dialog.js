import { button, iconButton, PRIMARY } from "./controls.js";
import { h } from "./dom.js";
import { t } from "./messages.js";

/**
 * @param {string} title
 * @param {import("./dom.js").Children} children
 */
export function openDialog(title, ...children) {
  const close = iconButton("close", t("common.close"), () => dialog.close());
  /** @type {HTMLDialogElement} */
  const dialog = h(
    "dialog",
    { "aria-label": title },
    h("div", { class: "panel" }, h("header", {}, h("h2", {}, title), close), ...children),
  );
  dialog.addEventListener("close", () => dialog.remove());
  // Put it inside the screen's element, so that it is removed when the screen changes.
  document.getElementById("screen")?.append(dialog);
  dialog.showModal();
  return dialog;
}

/**
 * @param {string} question
 * @param {string} consequence
 * @param {string} yes
 * @returns {Promise<boolean>}
 */
export function ask(question, consequence, yes) {
  const answers = h(
    "div",
    { class: "buttons" },
    button(t("common.cancel"), () => dialog.close()),
    button(yes, () => dialog.close("yes"), PRIMARY),
  );
  const dialog = openDialog(question, h("p", {}, consequence), answers);
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes"));
  });
}
