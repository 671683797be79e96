// The switches in the table's menu. Each choice stays on the device.

import { remember } from "../storage.js";
import { h } from "../ui/dom.js";
import { t } from "../ui/messages.js";
import { canNotify, notificationsAreOn } from "./alerts.js";
import { reactionsAreOn } from "./reactions.js";
import { playSound, soundIsOn, wakeSound } from "./sounds.js";

export function switches() {
  return h(
    "div",
    {},
    toggle("sound", soundIsOn, () => {
      wakeSound();
      playSound("card");
    }),
    toggle("reactions", reactionsAreOn),
    canNotify() &&
      toggle("notifications", notificationsAreOn, async (note) => {
        const isAllowed = (await Notification.requestPermission()) === "granted";
        note.textContent = isAllowed ? "" : t("switch.notifications.refused");
      }),
  );
}

/**
 * @param {"sound" | "reactions" | "notifications"} name
 * @param {() => boolean} isOn
 * @param {(note: HTMLElement) => unknown} [whenTurnedOn]
 */
function toggle(name, isOn, whenTurnedOn) {
  const note = h("small", { role: "status" });
  const box = h("input", { type: "checkbox", role: "switch", checked: isOn() });
  box.onchange = async () => {
    remember(name, box.checked);
    if (box.checked) await whenTurnedOn?.(note);
    box.checked = isOn();
  };
  return h("label", { class: "option" }, h("span", {}, t(`switch.${name}`), note), box);
}
