// Nothing moves under a finger: when the page changes, it scrolls to keep what is in use where it was.

// In milliseconds: how long after a touch the finger is taken to be still there.
const LINGERING = 5000;
let touched = { target: null, at: 0 };

for (const type of ["pointerdown", "pointermove"]) {
  addEventListener(type, ({ target }) => (touched = { target, at: performance.now() }), { capture: true, passive: true });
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
export function keepingPlace(change) {
  const held = anchors().map((element) => [element, topOf(element)]);
  const from = scrollY;
  change();
  const [anchor, top] = held.find(([element]) => element.getClientRects().length) ?? [];
  const moved = anchor ? topOf(anchor) - top : 0;
  if (Math.abs(moved) >= 1) scrollBy(0, moved);
  scrolledByPage += scrollY - from;
}
