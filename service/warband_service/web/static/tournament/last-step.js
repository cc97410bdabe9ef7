// A step that was just taken floats with its Undo at the foot of the screen, and never over the row
// in which it was taken or, failing one, the first result to enter. At the next touch, key or
// scroll it rests at the foot of the page.

const bar = () => document.querySelector(".last-step");
let shown = bar()?.dataset.step;
let usedRow = null;

document.addEventListener("submit", ({ target }) => (usedRow = target.closest("li, tr")), true);

function float(step) {
  step.classList.add("floating");
  const row = (usedRow ?? document.querySelector(".quick"))?.getBoundingClientRect();
  const hidden = row && row.top < innerHeight ? row.bottom - step.getBoundingClientRect().top : 0;
  if (hidden > 0) scrollBy(0, hidden);
  usedRow = null;
}

document.addEventListener("redrawn", () => {
  const step = bar();
  // After the redraw has scrolled to keep the page in its place.
  if (step && step.dataset.step !== shown) queueMicrotask(() => float(step));
  shown = step?.dataset.step;
});

// A tap on its own words counts only once it is over, or it would press what lies beneath them.
function rest({ target, type }) {
  const onBar = target.closest?.(".last-step");
  const done = type === "click" ? onBar && !target.closest("button") : !onBar && !target.closest?.("dialog");
  if (done) bar()?.classList.remove("floating");
}

for (const type of ["pointerdown", "wheel", "keydown", "click"]) addEventListener(type, rest, { capture: true, passive: true });
