// The one gate for input. When something new appears under the finger, the next tap was most likely
// meant for what was there before. So the new thing takes no input for a moment. The style sheet
// turns the pointer away, and whatever handles a key asks `admits`. Input that is turned away does
// not lengthen the moment, or an impatient player would never get through.

const MOMENT_MS = 350;

/** Each part that is shut, with the timer that opens it. */
const shutParts = /** @type {Map<Element, number>} */ (new Map());

/** @param {Element} part */
export function shut(part = document.body) {
  clearTimeout(shutParts.get(part));
  part.classList.add("gated");
  const open = () => {
    part.classList.remove("gated");
    shutParts.delete(part);
  };
  shutParts.set(part, setTimeout(open, MOMENT_MS));
}

/**
 * Whether a key may press this now.
 * @param {Element} control
 */
export function admits(control) {
  return !control.closest(".gated");
}

// Any dialog that opens or closes, and any change of screen.
new MutationObserver((changes) => {
  const isNew = changes.some(({ target, attributeName, oldValue }) => {
    const isScene = target instanceof HTMLElement && target.matches("dialog, main");
    return isScene && target.getAttribute(attributeName ?? "") !== oldValue;
  });
  if (isNew) shut();
}).observe(document.body, {
  subtree: true,
  attributeFilter: ["open", "hidden"],
  attributeOldValue: true,
});
