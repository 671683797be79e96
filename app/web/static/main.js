// Opens the screen that the URL names. Start reading here, then at screens/play.js.

import { addressWasGiven } from "./api/address.js";
import { connect } from "./api/client.js";
import { cameFromSite, me, signOut } from "./api/identity.js";
import { ApiError } from "./api/request.js";
import { currentRoute, reopen } from "./routes.js";
import { deviceScreen } from "./screens/device.js";
import { addFriendScreen, friendsScreen } from "./screens/friends.js";
import { gameScreen } from "./screens/game.js";
import { helpScreen } from "./screens/help.js";
import { homeScreen } from "./screens/home.js";
import { joinScreen } from "./screens/join.js";
import { computerScreen, hostScreen, quickScreen } from "./screens/new-game.js";
import { profileScreen } from "./screens/profile.js";
import { replayScreen } from "./screens/replay.js";
import { named } from "./screens/sign-up.js";
import { siteScreen } from "./screens/site.js";
import { topScreen } from "./screens/top.js";
import { noServerPage, problemPage } from "./screens/trouble.js";
import { watchScreen } from "./screens/watch.js";
import { h } from "./ui/dom.js";
import { showConnectionTrouble, toast, wasCancelled } from "./ui/notices.js";

/** @type {Map<string, import("./routes.js").Screen>} */
const SCREENS = new Map(
  Object.entries({
    computer: computerScreen,
    host: hostScreen,
    quick: quickScreen,
    join: joinScreen,
    watch: watchScreen,
    game: gameScreen,
    replay: replayScreen,
    friends: named(friendsScreen),
    friend: addFriendScreen,
    profile: named(profileScreen),
    device: deviceScreen,
    site: siteScreen,
    top: topScreen,
    help: helpScreen,
  }),
);

let leaving = new AbortController();

/** @param {Api.Catalogue} catalogue */
async function openScreen(catalogue) {
  leaving.abort();
  leaving = new AbortController();
  const { signal } = leaving;
  const root = h("main", { tabindex: -1 });
  document.getElementById("screen")?.replaceChildren(root);
  document.title = "Palace";
  root.focus();
  scrollTo(0, 0);

  const { name, argument } = currentRoute();
  const screen = SCREENS.get(name) ?? homeScreen;
  const token = me()?.token;
  try {
    await screen({ root, api: connect(signal), catalogue, signal }, argument);
  } catch (error) {
    if (wasCancelled(error)) return;
    if (!(error instanceof ApiError)) throw error;
    if (error.status === 401 && cameFromSite()) {
      root.replaceChildren(
        problemPage("Your visit has ended. Open the game again from your site."),
      );
    } else if (error.status === 401 && token) {
      // Another tab may have signed in anew, and that player must not be thrown away.
      if (token === me()?.token) signOut();
      toast("This device was signed out.");
      reopen();
    } else if (error.code === "cursor_ahead") {
      reopen(); // the server was restored to an earlier moment
    } else {
      root.replaceChildren(problemPage(error.message));
    }
  }
}

showConnectionTrouble();
// An address that someone has typed may be wrong, and then no retry will help.
const catalogue = await connect(leaving.signal)
  .catalogue(!addressWasGiven)
  .catch(() => null);
if (catalogue?.presets) {
  addEventListener("hashchange", () => openScreen(catalogue));
  openScreen(catalogue);
} else {
  document.getElementById("screen")?.append(h("main", {}, noServerPage()));
}
