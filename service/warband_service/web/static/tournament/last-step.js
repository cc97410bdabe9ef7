// A step that was just taken floats with its Undo, at the foot of the screen or, if it hides less of
// the forms there, at the top. At the next touch, key or scroll it rests at the foot of the page.

const bar = () => document.querySelector(".last-step");
let shown = bar()?.dataset.step;

function countCovered(step) {
  const over = step.getBoundingClientRect();
  const controls = document.querySelectorAll("main form:not(.last-step) :is(button, input, select)");
  const inSight = Array.from(controls).filter((control) => !control.closest("details:not([open])"));
  const boxes = inSight.map((control) => control.getBoundingClientRect());
  return boxes.filter(({ top, bottom }) => top < over.bottom && bottom > over.top).length;
}

function float(step) {
  step.classList.remove("above");
  step.classList.add("floating");
  const atFoot = countCovered(step);
  if (!atFoot) return;
  step.classList.add("above");
  step.classList.toggle("above", countCovered(step) < atFoot);
}

document.addEventListener("board-drawn", () => {
  if (bar() && bar().dataset.step !== shown) float(bar());
  shown = bar()?.dataset.step;
});

function rest({ target }) {
  if (!target.closest?.(".last-step, dialog")) bar()?.classList.remove("floating", "above");
}

for (const type of ["pointerdown", "wheel", "keydown"]) addEventListener(type, rest, { capture: true, passive: true });
