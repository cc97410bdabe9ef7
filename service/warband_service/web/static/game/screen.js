// A device that both sides share shows one side's secrets only from a tap until that turn ends.
// The host heeds `look` only in this page's own requests, so loading the address shows none.

import { onDevice } from "../lib/storage.js";
import { changeAddress, refreshAt } from "./address.js";

const main = document.querySelector("main");
const COVERED = { look: null, since: null, pass_to: null };

document.addEventListener("click", async ({ target }) => {
  const { look, passTo } = target.closest("[data-look], [data-pass-to]")?.dataset ?? {};
  if ((look ?? passTo) === undefined) return;
  await refreshAt({ ...COVERED, ...(look ? { look, since: main.dataset.seq } : { pass_to: passTo ?? null }) });
  scrollTo(0, 0);
});

// A look out of turn is told to everybody, until that seat has had the device and moved.
function tellOfLooks() {
  const { base, role, lastStep: seq, uncovered } = main.dataset;
  for (const notice of document.querySelectorAll("[data-looked]")) {
    const seat = notice.dataset.looked;
    const key = `looked ${base} ${seat}`;
    if (seat === role && uncovered === "out-of-turn") onDevice.set(key, "untold");
    if (seat === role && uncovered === "in-turn" && onDevice.get(key) === "untold") onDevice.set(key, seq);
    notice.hidden = !["untold", seq].includes(onDevice.get(key));
  }
}

document.addEventListener("redrawn", tellOfLooks);
tellOfLooks();

// Or the screen would uncover itself when that side's turn came round again.
document.addEventListener("redrawn", () => "uncovered" in main.dataset || changeAddress(COVERED));

// A browser may keep the page as it stands, and show it again on Back.
addEventListener("pagehide", () => (main.hidden = "uncovered" in main.dataset));
addEventListener("pageshow", () => main.hidden && location.reload());

changeAddress(COVERED);
