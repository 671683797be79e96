// A name is all that it takes to be a player, and it is asked for only when it is needed.

import { me, signIn } from "../api/identity.js";
import { reopen } from "../routes.js";
import { form, submit, textField } from "../ui/controls.js";
import { page, panel } from "../ui/layout.js";

/** @import { Screen } from "../routes.js" */

// What has been typed follows the newcomer from screen to screen.
let typed = "";

/**
 * A form that first signs a newcomer up.
 * @param {import("../api/client.js").Client} api
 * @param {(field: (name: string) => string) => unknown} action
 * @param {import("../ui/dom.js").Children} children
 */
export function playerForm(api, action, ...children) {
  const oninput = (/** @type {{ target: HTMLInputElement }} */ { target }) => {
    typed = target.value;
  };
  return form(
    async (field) => {
      if (!me()) signIn(await api.signUp(field("name")));
      await action(field);
    },
    !me() &&
      textField("Your name", { name: "name", autocomplete: "nickname", value: typed, oninput }),
    ...children,
  );
}

/**
 * The same screen, after asking a newcomer's name.
 * @type {(screen: Screen) => Screen}
 */
export const named = (screen) => (visit, argument) => {
  if (me()) return screen(visit, argument);
  const ask = playerForm(visit.api, reopen, submit("Continue"));
  return visit.root.append(page("Who is playing?", panel(null, ask)));
};
