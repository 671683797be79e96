// Mixing colours, and keeping text readable by the contrast ratio of WCAG 2.

/** @typedef {number[]} Colour Red, green and blue, from 0 to 255. */

export const BLACK = [0, 0, 0];
export const WHITE = [255, 255, 255];
const READABLE = 4.55; // 4.5, and a little more to allow for rounding

/** @type {(hex: string) => Colour} */
export const fromHex = (hex) => [1, 3, 5].map((at) => Number.parseInt(hex.slice(at, at + 2), 16));

/** @type {(from: Colour, to: Colour, share: number) => Colour} */
export const mix = (from, to, share) =>
  from.map((channel, index) => Math.round(channel + ((to[index] ?? 0) - channel) * share));

/** @param {Colour} colour */
export function luminance(colour) {
  const [red = 0, green = 0, blue = 0] = colour
    .map((channel) => channel / 255)
    .map((value) => (value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4));
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
}

/** @type {(a: Colour, b: Colour) => number} */
function contrast(a, b) {
  const ratio = (luminance(a) + 0.05) / (luminance(b) + 0.05);
  return Math.max(ratio, 1 / ratio);
}

/**
 * Black or white, whichever is easier to read on this background. One of them always is readable.
 * @type {(background: Colour) => Colour}
 */
export const inkFor = (background) =>
  contrast(background, WHITE) >= contrast(background, BLACK) ? WHITE : BLACK;

/**
 * The first colour on the way from one to another that passes the test, or else the last.
 * @type {(from: Colour, to: Colour, passes: (colour: Colour) => boolean) => Colour}
 */
export function firstOnTheWay(from, to, passes) {
  return Array.from({ length: 100 }, (_, step) => mix(from, to, step / 100)).find(passes) ?? to;
}

/**
 * The colour, moved towards `safe` until it can be read together with each of the others.
 * @type {(colour: Colour, safe: Colour, ...others: Colour[]) => Colour}
 */
export const readable = (colour, safe, ...others) =>
  firstOnTheWay(colour, safe, (each) => others.every((other) => contrast(each, other) >= READABLE));
