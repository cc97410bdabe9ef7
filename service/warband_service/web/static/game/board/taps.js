// The board as a place to play: what may be tapped lights up, and any other piece is read.

import "./motion.js";
import { readPiece } from "./sheet.js";

const TAPPABLE = "#scenes :is([data-piece], [data-cell])";

// How the board knows what a step points at.
export const spotOf = ({ piece, cell }) => (piece != null ? `piece ${piece}` : cell != null ? `cell ${cell}` : null);
const spotAt = ({ dataset }) => spotOf(dataset);
export const isOnBoard = (spot) => Array.from(document.querySelectorAll(TAPPABLE), spotAt).includes(spot);

let watched = null;
const emptied = new MutationObserver(markBoard);
const inPlay = () => (watched?.element.isConnected ? watched : null);

// `steps` gives taps(), a Map from spots to {lit, choose}, and chosen(), a list of spots.
export function watchBoard(container, steps) {
  watched = steps;
  emptied.observe(container, { childList: true });
  markBoard();
}

export function markBoard() {
  const taps = inPlay()?.taps();
  const chosen = inPlay()?.chosen() ?? [];
  for (const element of document.querySelectorAll(TAPPABLE)) {
    const spot = spotAt(element);
    const lit = taps?.get(spot)?.lit;
    if (lit) element.dataset.lit = lit;
    else delete element.dataset.lit;
    element.toggleAttribute("data-chosen", chosen.includes(spot));
    if (element.dataset.cell) element.hidden = !lit && !chosen.includes(spot);
  }
}

document.addEventListener("redrawn", markBoard);
document.addEventListener("click", ({ target }) => {
  const element = target.closest(TAPPABLE);
  if (!element) return;
  const choice = inPlay()?.taps().get(spotAt(element));
  if (choice && (choice.lit || !element.hasAttribute("data-chosen"))) choice.choose();
  else if (element.dataset.piece !== undefined) readPiece(element);
});
