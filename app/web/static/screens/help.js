// The help page. At a table, table/menu.js shows the same with that table's rules.

import { keyList } from "../table/menu.js";
import { specials, steps, tips } from "../ui/how-to-play.js";
import { hint, page, panel } from "../ui/layout.js";

/** @param {import("../routes.js").Visit} visit */
export function helpScreen({ root }) {
  const note = hint(
    "Not every table has all of these. The question mark at a table gives its rules.",
  );
  root.append(
    page(
      "How to play",
      panel("Get rid of your cards", steps()),
      panel("Special cards and moves", specials(), note),
      panel("Tips", tips()),
      panel("Keyboard", keyList()),
    ),
  );
}
