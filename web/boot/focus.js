// Keeps the focus near where it was when its control leaves the page or is disabled. A browser drops it to the top.

// A text box is left out, since giving it the focus would raise a phone's keyboard.
const CONTROLS = "button:enabled, summary, a[href]";

/**
 * Where a control stood: each of its ancestors, with the number of controls before it there.
 * @typedef {{ control: Element, around: [Element, number][] }} Place
 */

/** The last place on the page, then the last in each dialog above it. @type {Place[]} */
let places = [];

/** @param {Element} parent */
const controlsIn = (parent) => /** @type {HTMLElement[]} */ ([...parent.querySelectorAll(CONTROLS)]);

/** @param {Element} control */
function placeOf(control) {
  const dialog = control.closest("dialog");
  const all = controlsIn(dialog ?? document.body);
  const before = all.filter((other) => other.compareDocumentPosition(control) & Node.DOCUMENT_POSITION_FOLLOWING);
  /** @type {Place} */
  const place = { control, around: [] };
  for (let parent = control.parentElement; parent; parent = parent === dialog ? null : parent.parentElement) {
    const within = parent;
    place.around.push([within, before.filter((other) => within.contains(other)).length]);
  }
  return place;
}

/** @param {Place} place */
function returnTo({ control, around }) {
  const near = around.filter(([parent]) => parent.isConnected);
  for (const [parent, index] of near) {
    const controls = controlsIn(parent);
    const candidates = [control, ...controls.slice(index), ...controls.slice(0, index).toReversed()];
    for (const candidate of /** @type {HTMLElement[]} */ (candidates)) {
      candidate.focus({ preventScroll: true });
      if (document.activeElement === candidate && !candidate.matches(":disabled")) return true;
    }
  }
  return false;
}

addEventListener("focusin", ({ target }) => {
  if (!(target instanceof Element)) return;
  const dialog = target.closest("dialog");
  const isBelow = (/** @type {Place} */ { around }) => dialog && around.at(-1)?.[0] !== dialog && around.at(-1)?.[0].isConnected;
  places = [...places.filter(isBelow), placeOf(target)];
});

// A press on the background gives the focus up on purpose.
addEventListener("pointerdown", ({ target }) => {
  if (target instanceof Element && !target.closest(`dialog, ${CONTROLS}`)) places = [];
});

new MutationObserver(() => {
  const [last, active] = [places.at(-1)?.control, document.activeElement];
  const isGone = last && (!last.isConnected || last.matches(":disabled"));
  if (isGone && (active === document.body || active === last)) places.toReversed().some(returnTo);
}).observe(document.body, { subtree: true, childList: true, attributeFilter: ["disabled"] });
