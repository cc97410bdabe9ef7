// The projector: a bracket shrinks until it fits the screen, and long lists turn their own pages.

const TURN_EVERY = 8000;
const SMALLEST_TEXT = 12;

function fitBracket() {
  const frame = document.querySelector("[data-turn]:has(.bracket)");
  if (!frame) return;
  const overflows = () => frame.scrollHeight > frame.clientHeight || frame.scrollWidth > frame.clientWidth;
  frame.style.fontSize = "";
  let size = Math.floor(parseFloat(getComputedStyle(frame).fontSize));
  while (overflows() && size > SMALLEST_TEXT) frame.style.fontSize = `${--size}px`;
}

function turnPages() {
  if (!document.querySelector("#turning")?.checked) return;
  for (const list of document.querySelectorAll("[data-turn]")) {
    const atEnd = list.scrollTop + list.clientHeight >= list.scrollHeight - 2;
    list.scrollTo({ top: atEnd ? 0 : list.scrollTop + list.clientHeight * 0.85 });
  }
}

fitBracket();
document.addEventListener("board-drawn", fitBracket);
// The room changes with the window, and when a notice above it is dismissed.
document.querySelectorAll("#panels").forEach((panels) => new ResizeObserver(fitBracket).observe(panels));
setInterval(turnPages, TURN_EVERY);
