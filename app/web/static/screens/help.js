// The help page, for the default rules. At a table, table/menu.js shows the same with that table's rules.

import { keyList } from "../table/menu.js";
import { specials, steps, tips } from "../ui/how-to-play.js";
import { hint, page, panel } from "../ui/layout.js";
import { t } from "../ui/messages.js";

/** @param {import("../routes.js").Visit} visit */
export function helpScreen({ root, catalogue }) {
  const rules = catalogue.presets.find(({ name }) => name === catalogue.default_preset)?.rules;
  if (!rules) return;
  const note = hint(t("help.specials.note"));
  root.append(
    page(
      t("help.title"),
      panel(t("help.goal"), steps(rules)),
      panel(t("help.specials"), specials(rules), note),
      panel(t("help.tips"), tips()),
      panel(t("keys.title"), keyList()),
    ),
  );
}
