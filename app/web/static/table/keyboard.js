// Playing by keyboard. Every key presses a button that is on the table anyway.

export const KEYS = [
  ["← →", "Move between your cards"],
  ["Space", "Raise a card, put it back, or flip it"],
  ["2 to 9, T, J, Q, K, A", "Raise a card of that rank"],
  ["P, L", "Play the raised cards, or all of their rank"],
  ["C, U", "Take a chance, or pick up"],
  ["W, S, R", "Swap, stack, ready"],
];

const USABLE_CARD = "button.slot:not([aria-disabled=true])";

let isUsingKeys = false;
for (const type of ["keydown", "pointerdown"]) {
  addEventListener(type, () => {
    isUsingKeys = type === "keydown";
  });
}

/** @type {(table: HTMLElement, selector: string) => HTMLElement[]} */
const all = (table, selector) =>
  [...table.querySelectorAll(selector)].filter((each) => each instanceof HTMLElement);

/** @param {HTMLElement} table */
export function listenForKeys(table) {
  table.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (step) {
      const cards = all(table, "button.slot");
      const at = cards.findIndex((card) => card.matches(":focus"));
      cards.at((Math.max(at, step > 0 ? -1 : 0) + step) % cards.length)?.focus();
      event.preventDefault();
    } else if (/^[a-z2-9]$/i.test(event.key) && !event.repeat) {
      const key = event.key.toUpperCase();
      const ofRank = `${USABLE_CARD}[data-rank="${key}"][aria-pressed=false]`;
      const [target] = [
        ...all(table, `[aria-keyshortcuts="${key}"]`),
        ...all(table, `.hand ${ofRank}`),
        ...all(table, ofRank),
      ];
      target?.focus();
      target?.click();
    }
  });
}

/**
 * The focused card or button leaves the table with each move. Keep the focus on the table, and
 * for someone at a keyboard put it on the first thing to press, once there is one.
 * @param {HTMLElement} table
 */
export function keepFocus(table) {
  const focused = document.activeElement;
  if (!focused?.contains(table)) return;
  const next = [`.hand ${USABLE_CARD}`, USABLE_CARD, "[aria-keyshortcuts]:enabled"];
  const wanted = [".result h2", ...(isUsingKeys ? next : [])];
  const [target = table] = wanted.flatMap((selector) => all(table, selector));
  target.focus({ preventScroll: true });
}
