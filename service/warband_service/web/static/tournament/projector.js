// The projector: a bracket shrinks to fit the screen, pairings grow to fill it, and long lists
// turn their own pages.

const TURN_EVERY = 8000;
const SMALLEST_TEXT = 12;
const MOST_GROWTH = 2;

// Gives a frame the largest text that fits, of the sizes that `range` allows beside its usual one.
function fit(frame, range) {
  if (!frame) return;
  const overflows = () => frame.scrollHeight > frame.clientHeight || frame.scrollWidth > frame.clientWidth;
  frame.style.fontSize = "";
  const [smallest, largest] = range(Math.floor(parseFloat(getComputedStyle(frame).fontSize)));
  for (let size = largest; size >= smallest; size--) {
    frame.style.fontSize = `${size}px`;
    if (!overflows()) break;
  }
}

function fitPanels() {
  fit(document.querySelector("[data-turn]:has(.bracket)"), (usual) => [SMALLEST_TEXT, usual]);
  // On a phone the page scrolls, so there is no room to fill.
  const growth = matchMedia("(min-width: 56rem)").matches ? MOST_GROWTH : 1;
  fit(document.querySelector("[data-turn]:has(.matches, .seats:not(.crowded))"), (usual) => [usual, usual * growth]);
}

function turnPages() {
  if (!document.querySelector("#turning")?.checked) return;
  for (const list of document.querySelectorAll("[data-turn]")) {
    const atEnd = list.scrollTop + list.clientHeight >= list.scrollHeight - 2;
    list.scrollTo({ top: atEnd ? 0 : list.scrollTop + list.clientHeight * 0.85 });
  }
}

fitPanels();
document.addEventListener("redrawn", fitPanels);
// The room changes with the window, and when a notice above it is dismissed.
document.querySelectorAll("#panels").forEach((panels) => new ResizeObserver(fitPanels).observe(panels));
setInterval(turnPages, TURN_EVERY);
