// A tap often puts a new button where the old one was, and the second half of a double tap would
// press it. So taps are ignored for 450 ms after one: see `data-settling` in base.css.

const SETTLING_MS = 450;

/** @type {number | undefined} */
let timer;

export function guardAgainstDoubleTaps() {
  addEventListener("click", settle, { capture: true });
  // A key that is held down would press one button after another.
  addEventListener("keydown", (event) => {
    if (event.repeat && event.key === "Enter") event.preventDefault();
  });
}

/** @param {MouseEvent} event */
function settle({ target, detail }) {
  const isTap = detail > 0 && target instanceof Element;
  if (!isTap || !target.closest("a, .button:not([data-repeats]), [data-inviting]")) return;
  document.body.toggleAttribute("data-settling", true);
  clearTimeout(timer);
  timer = setTimeout(() => document.body.toggleAttribute("data-settling", false), SETTLING_MS);
}
