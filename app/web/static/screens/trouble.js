// Pages for when something cannot be shown.

import { apiAddress } from "../api/address.js";
import { reopen } from "../routes.js";
import { button, form, submit, textField } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { page, panel } from "../ui/layout.js";
import { t } from "../ui/messages.js";

/** @param {string} message */
export function problemPage(message) {
  const text = h("p", { role: "alert" }, message);
  return page(t("trouble.title"), panel(null, text, button(t("common.try_again"), reopen)));
}

export function noServerPage() {
  const ask = form(
    (field) => {
      const url = new URL(location.href);
      url.searchParams.set("api", field("api"));
      // The fragment may hold a token for the old API, which must not be sent to a different one.
      if (field("api") !== apiAddress) url.hash = "";
      history.replaceState(null, "", url);
      location.reload();
    },
    h("p", {}, t("trouble.no_server")),
    textField(t("trouble.address"), { name: "api", type: "url", value: apiAddress }),
    submit(t("trouble.connect")),
  );
  return h("div", { class: "page" }, h("h1", {}, t("app.name")), panel(null, ask));
}
