// A step that was just taken floats at the foot of the screen, with its Undo. At the next touch, key
// or scroll it goes to rest at the foot of the page, so that it covers nothing that is wanted.

const bar = () => document.querySelector(".last-step");
let shown = bar()?.dataset.step;

document.addEventListener("board-drawn", () => {
  if (bar()?.dataset.step !== shown) bar()?.classList.add("floating");
  shown = bar()?.dataset.step;
});

function rest({ target }) {
  if (!target.closest?.(".last-step, dialog")) bar()?.classList.remove("floating");
}

for (const type of ["pointerdown", "wheel", "keydown"]) addEventListener(type, rest, { capture: true, passive: true });
