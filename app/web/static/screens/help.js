// The help page. At a table, table/menu.js shows the same with that table's rules.

import { keyList } from "../table/menu.js";
import { specials, steps, tips } from "../ui/how-to-play.js";
import { hint, page, panel } from "../ui/layout.js";
import { t } from "../ui/messages.js";

/** @param {import("../routes.js").Visit} visit */
export function helpScreen({ root }) {
  const note = hint(t("help.specials.note"));
  root.append(
    page(
      t("help.title"),
      panel(t("help.goal"), steps()),
      panel(t("help.specials"), specials(), note),
      panel(t("help.tips"), tips()),
      panel(t("keys.title"), keyList()),
    ),
  );
}
