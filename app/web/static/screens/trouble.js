// Pages for when something cannot be shown.

import { apiAddress } from "../api/address.js";
import { reopen } from "../routes.js";
import { button, form, submit, textField } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { page, panel } from "../ui/layout.js";

/** @param {string} message */
export function problemPage(message) {
  const text = h("p", { role: "alert" }, message);
  return page("That did not work", panel(null, text, button("Try again", reopen)));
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
    h("p", {}, "No Palace server answers at this address."),
    textField("Server address", { name: "api", type: "url", value: apiAddress }),
    submit("Connect"),
  );
  return h("div", { class: "page" }, h("h1", {}, "Palace"), panel(null, ask));
}
