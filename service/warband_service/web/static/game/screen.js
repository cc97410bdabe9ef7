// A device that both sides share shows one side's secrets only from a tap until that turn ends.
// The host heeds `look` only in this page's own requests, so loading the address shows none.

import { changeAddress, refreshAt } from "./address.js";

const main = document.querySelector("main");
const COVERED = { look: null, since: null };

document.addEventListener("click", async ({ target }) => {
  const look = target.closest("[data-look]")?.dataset.look;
  if (look === undefined) return;
  await refreshAt(look ? { look, since: main.dataset.seq } : COVERED);
  scrollTo(0, 0);
});

// Or the screen would uncover itself when that side's turn came round again.
document.addEventListener("board-drawn", () => "uncovered" in main.dataset || changeAddress(COVERED));

// A browser may keep the page as it stands, and show it again on Back.
addEventListener("pagehide", () => (main.hidden = "uncovered" in main.dataset));
addEventListener("pageshow", () => main.hidden && location.reload());

changeAddress(COVERED);
