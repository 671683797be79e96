// Works out all of the table's colours from a site's three. base.css says what each is for.

import {
  BLACK,
  firstOnTheWay,
  fromHex,
  inkFor,
  luminance,
  mix,
  readable,
  WHITE,
} from "./colours.js";

/** @import { Colour } from "./colours.js" */

const root = document.documentElement;
const themeColour = document.querySelector("meta[name=theme-color]");

/** @type {(name: string) => string} */
const cssColour = (name) => getComputedStyle(root).getPropertyValue(`--${name}`);

/** @param {Api.TableSettings["theme"]} theme */
export function applyTheme(theme) {
  root.style.cssText = "";
  if (Object.keys(theme).length > 0) {
    const colours = palette(
      fromHex(theme.felt ?? cssColour("felt")),
      fromHex(theme.accent ?? cssColour("accent")),
      fromHex(theme.card_back ?? cssColour("card-back")),
    );
    for (const [name, colour] of Object.entries(colours)) {
      root.style.setProperty(`--${name}`, `rgb(${colour})`);
    }
  }
  themeColour?.setAttribute("content", cssColour("night"));
}

/** @type {(felt: Colour, accent: Colour, back: Colour) => Record<string, Colour>} */
function palette(felt, accent, back) {
  // Pages and panels are dark shades of any felt, so that their text can always be light.
  /** @type {(most: number) => Colour} */
  const darkened = (most) => firstOnTheWay(felt, BLACK, (each) => luminance(each) <= most);
  const glow = darkened(0.07);
  const lightestPage = mix(glow, WHITE, 0.08); // a button at the top of a page

  const [onFelt, onAccent] = [inkFor(felt), inkFor(accent)];
  const centre = readable(mix(felt, WHITE, 0.08), felt, onFelt);
  const edge = readable(mix(felt, BLACK, onFelt === WHITE ? 0.4 : 0.2), felt, onFelt);
  const accentOnFelt = readable(accent, onFelt, centre, edge);
  return {
    night: darkened(0.011),
    panel: darkened(0.024),
    glow,
    muted: readable(mix(felt, WHITE, 0.72), WHITE, lightestPage),
    felt,
    "felt-centre": centre,
    "felt-edge": edge,
    "felt-shade": onFelt === WHITE ? BLACK : WHITE,
    "on-felt": onFelt,
    accent,
    "accent-light": readable(mix(accent, WHITE, 0.2), accent, onAccent),
    "accent-dark": readable(mix(accent, BLACK, 0.1), accent, onAccent),
    "accent-text": readable(accent, WHITE, lightestPage),
    "accent-on-felt": accentOnFelt,
    "on-accent": onAccent,
    "card-back": back,
    "card-trim": readable(accent, inkFor(back), back),
  };
}
