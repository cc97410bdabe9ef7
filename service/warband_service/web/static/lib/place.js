// Nothing moves under a finger: when the page changes, it scrolls to keep what is in use where it was.

// In milliseconds: how long after a touch the finger is taken to be still there.
const LINGERING = 5000;
let touched = { target: null, at: 0 };

for (const type of ["pointerdown", "pointermove"]) {
  addEventListener(type, ({ target }) => (touched = { target, at: performance.now() }), { capture: true, passive: true });
}

// In milliseconds. A longer press is no tap; and a phone may take a moment to make a tap a click.
const LONGEST_TAP = 1000;
const CLICK_DELAY = 350;
let tap = null;
let presses = 0;
let giveUp;

function endTap() {
  clearTimeout(giveUp);
  tap?.end();
  tap = null;
}

function endTapIn(milliseconds) {
  clearTimeout(giveUp);
  giveUp = setTimeout(endTap, milliseconds);
}

function beginTap() {
  presses++;
  if (!tap) {
    tap = {};
    tap.ended = new Promise((resolve) => (tap.end = resolve));
  }
  endTapIn(LONGEST_TAP);
}

// By a message, which comes once the click has done all that it does, such as sending its form.
const afterClick = new MessageChannel();
afterClick.port1.onmessage = ({ data: press }) => press === presses && endTap();

addEventListener("pointerdown", beginTap, true);
addEventListener("pointerup", () => endTapIn(CLICK_DELAY), true);
addEventListener("pointercancel", endTap, true);
addEventListener("click", () => afterClick.port2.postMessage(presses), true);

// A click goes to what is under the finger when it lifts, so a change waits for a tap to end.
export async function betweenTaps() {
  while (tap) await tap.ended;
}

const topOf = (element) => element.getBoundingClientRect().top;

function isInView(element) {
  const { top, bottom, height } = element.getBoundingClientRect();
  return height > 0 && bottom > 0 && top < innerHeight;
}

// The best first. At the very top of a page nobody is using, what is new there should be seen.
// What is data-stuck to the screen tells nothing of where the page is.
function anchors() {
  const lately = performance.now() - touched.at < LINGERING;
  const underFinger = lately && touched.target?.closest?.("a, button, summary, label, input, select, textarea, svg, li");
  const typedIn = document.activeElement?.closest("input, select, textarea");
  const read = scrollY > 0 ? Array.from(document.querySelectorAll("main :is(button, summary, input, h2, li, tr):not([data-stuck] *)")) : [];
  return [underFinger, typedIn, ...read].filter((element) => element && isInView(element));
}

let scrolledByPage = 0;

export const scrolledByPlayer = () => scrollY - scrolledByPage;

// Runs `change`, which alters the page at once and without the player having asked for it.
// Call it straight after `betweenTaps`.
export function keepingPlace(change) {
  const held = anchors().map((element) => [element, topOf(element)]);
  const from = scrollY;
  change();
  const [anchor, top] = held.find(([element]) => element.getClientRects().length) ?? [];
  const moved = anchor ? topOf(anchor) - top : 0;
  if (Math.abs(moved) >= 1) scrollBy(0, moved);
  scrolledByPage += scrollY - from;
}
