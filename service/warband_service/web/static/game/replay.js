// Moving through a game's history, and going back in it.

import { ask } from "../lib/api.js";
import { refreshAt } from "./address.js";

const main = document.querySelector("main");
export const scrubber = document.querySelector("#scrubber");

const showNow = () => refreshAt({ at: null, move: null });

export function showMove(move) {
  scrubber.value = move;
  return move < Number(scrubber.max) ? refreshAt({ at: null, move: scrubber.value }) : showNow();
}

const showEntry = (seq) => (seq < Number(main.dataset.seq) ? refreshAt({ at: seq, move: null }) : showNow());

scrubber.addEventListener("input", () => showMove(scrubber.valueAsNumber));
document.addEventListener("redrawn", () => (scrubber.value = scrubber.getAttribute("value")));

document.addEventListener("click", (event) => {
  const { at, step } = event.target.closest("[data-at], #stepping [data-step]")?.dataset ?? {};
  if ((at ?? step) === undefined || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  if (at === undefined) return showMove(scrubber.valueAsNumber + Number(step));
  showEntry(Number(at)).then(() => scrollTo(0, 0));
});

const closeUndo = () => document.querySelector("#undoing")?.removeAttribute("open");

document.addEventListener("click", ({ target }) => {
  if (target.closest("#undoing [data-close]") || !target.closest("#undoing, .tap-shield")) closeUndo();
});

document.addEventListener("keydown", (event) => {
  if (event.key === "Escape") closeUndo();
  const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  const taken = event.defaultPrevented || event.target.closest("input, select, textarea, dialog, #offers");
  if (step && !taken && !event.altKey) showMove(scrubber.valueAsNumber + step);
});

document.addEventListener("done", ({ target: form, detail }) => {
  closeUndo();
  if (detail.submitter?.dataset.then === "now") showNow();
  // Both sides are at this device, and have just read what would go.
  const { answerer } = form.dataset;
  if (answerer && detail.status === "requested") ask("POST", `${main.dataset.base}/api/undo/${detail.seq}/accept?as=${answerer}`, {});
});
