// The last action, briefly: pieces slide to their new places, and one lunges at its target.

const still = matchMedia("(prefers-reduced-motion: reduce)");
const board = document.querySelector("#scenes");
const pieces = () => Array.from(board.querySelectorAll("[data-piece]")).filter((piece) => piece.offsetWidth);

// Within the board, so that scrolling moves nothing.
function placeOf(piece) {
  const [own, whole] = [piece, board].map((element) => element.getBoundingClientRect());
  const cell = piece.closest("td")?.querySelector("[data-cell]").dataset.cell;
  return { x: own.x - whole.x + board.scrollLeft, y: own.y - whole.y + board.scrollTop, cell, about: piece.dataset.about };
}

const survey = () => new Map(pieces().map((piece) => [piece.dataset.piece, placeOf(piece)]));
const towards = (to, from, share = 1) => `${(to.x - from.x) * share}px ${(to.y - from.y) * share}px`;
let places = survey();

document.addEventListener("redrawn", () => {
  const before = places;
  pieces().forEach((piece) => piece.getAnimations().forEach((animation) => animation.cancel()));
  places = survey();
  if (still.matches) return;
  for (const piece of pieces()) {
    const [was, now] = [before, places].map((each) => each.get(piece.dataset.piece));
    if (was && was.cell !== now.cell) {
      piece.animate({ translate: [towards(was, now), "0 0"] }, { duration: 350, easing: "ease-out" });
    }
  }
  const named = pieces().filter(({ dataset }) => dataset.named);
  const [actor, target] = named.sort((one, other) => one.dataset.named - other.dataset.named);
  const [was, now] = [before, places].map((each) => each.get(target?.dataset.piece));
  if (was && was.about !== now.about) {
    const lunge = towards(was, places.get(actor.dataset.piece), 0.35);
    actor.animate({ translate: ["0 0", lunge, "0 0"] }, { duration: 320, easing: "ease-in-out" });
  }
});
