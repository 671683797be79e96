// Where a table's code or link leads: a look at the table before sitting down.

import { me } from "../api/identity.js";
import { redirect } from "../routes.js";
import { link, submit } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { list, page, panel } from "../ui/layout.js";
import { rulesTitle, termsOf } from "../ui/terms.js";
import { seatRow } from "./lobby.js";
import { playerForm } from "./sign-up.js";

/** @import { Visit } from "../routes.js" */

/**
 * @param {Visit} visit
 * @param {string} code
 */
export async function joinScreen({ root, api, catalogue }, code) {
  const table = await api.preview(code || "-");
  const route = `/game/${table.id}`;
  if (table.seats.some(({ player }) => player && player.id === me()?.id)) return redirect(route);

  const join = async () => {
    await api.join(code);
    redirect(route);
  };
  const wayIn =
    table.status === "lobby"
      ? playerForm(api, join, submit("Take a seat"))
      : [
          h("p", {}, "It is too late to join this table."),
          table.visibility === "public" && link("Watch", route),
        ];
  root.append(
    page(
      `Table ${table.code}`,
      panel("Players", list(table.seats.map((seat) => seatRow(table, seat))), wayIn),
      panel(rulesTitle(table, catalogue), termsOf(table, catalogue)),
    ),
  );
}
