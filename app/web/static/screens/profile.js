// The player's own page.

import { keepRefreshing } from "../api/follow.js";
import { cameFromSite, noteName, signOut } from "../api/identity.js";
import { go, reopen } from "../routes.js";
import { button, form, submit, textField } from "../ui/controls.js";
import { ask } from "../ui/dialog.js";
import { h, update } from "../ui/dom.js";
import { listPanel, page, pager, panel } from "../ui/layout.js";
import { t } from "../ui/messages.js";
import { toast } from "../ui/notices.js";
import { devicesPanel } from "./devices.js";
import { figures, resultRow, statisticsPanel } from "./record.js";

/** @import { Client } from "../api/client.js" */

/** @param {import("../routes.js").Visit} visit */
export async function profileScreen({ root, api }) {
  const player = await api.profile();
  const past = h("div", { class: "news" });
  const results = pager("results", 10, showResults);

  async function showResults() {
    const listed = await api.results(results.most);
    const rows = listed.items.map(resultRow);
    update(past, listPanel(t("profile.results"), rows, results.more(listed)));
  }

  // A site manages its players itself.
  const devices = cameFromSite() ? null : devicesPanel(api, player);
  const [stats] = await Promise.all([api.stats(player.id), showResults(), devices?.refresh()]);
  root.append(
    page(
      t("profile.title"),
      panel(null, figures(player), devices && renameForm(api, player)),
      statisticsPanel(stats),
      past,
      devices?.element,
      devices && button(t("profile.delete"), () => erase(api, player)),
    ),
  );
  if (devices) await keepRefreshing(devices.refresh);
}

/** @type {(api: Client, player: Api.Player) => HTMLElement} */
function renameForm(api, player) {
  return form(
    async (field) => {
      noteName((await api.rename(field("name"))).name);
      toast(t("profile.saved"));
      reopen();
    },
    h(
      "div",
      { class: "inline" },
      textField(t("common.your_name"), { name: "name", value: player.name }),
      submit(t("profile.save"), {}),
    ),
  );
}

/** @type {(api: Client, player: Api.Player) => Promise<void>} */
async function erase(api, player) {
  const consequence = t("profile.delete.about");
  if (
    !(await ask(
      t("profile.delete.question", { name: player.name }),
      consequence,
      t("profile.delete.yes"),
    ))
  )
    return;
  await api.deletePlayer();
  signOut();
  go("/");
}
