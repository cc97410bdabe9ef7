// A game's page: offers, and moving through its history.

import "../page.js";
import { ask } from "../lib/api.js";
import { randomHex } from "../lib/dom.js";
import { showProblem } from "../forms/submit.js";
import { refresh } from "../lib/live.js";
import { offerPanel } from "./offers/panel.js";

const main = document.querySelector("main");
const container = document.querySelector("#offers");
const scrubber = document.querySelector("#scrubber");
let shown = null;
let panel = null;
let loading = 0;

const route = (path) => `${main.dataset.base}/api/${path}?as=${main.dataset.role}`;

async function act(action, words = {}) {
  // Made here, so that the host cannot steer the roll.
  if (action.type === "roll" && action.die == null) action = { ...action, nonce: randomHex() };
  const send = () => ask("POST", route("actions"), { action, after: shown.seq, ...words });
  const before = shown.text;
  let { problem } = await send();
  if (problem?.code === "stale") {
    // Somebody acted at the same moment. If that changed nothing for this seat, it still stands.
    await loadOffers();
    if (shown?.text === before) ({ problem } = await send());
  }
  if (!problem) {
    shown = panel = null;
    await refresh();
    document.querySelector("#spoken").scrollIntoView({ block: "nearest" });
  }
  return problem ?? null;
}

async function check(action, words = {}) {
  const { problem } = await ask("POST", route("checks"), { action, ...words }, { tries: 1 });
  return problem ?? null;
}

async function loadOffers() {
  const turn = ++loading;
  const { role } = main.dataset;
  // On a shared device, one side's draft is not for the other.
  if (panel?.role !== role) panel = null;
  if (main.dataset.offers !== "yes") {
    shown = null;
    return container.replaceChildren();
  }
  const { answer, problem } = await ask("GET", route("offers"));
  if (turn !== loading) return;
  showProblem(container, problem);
  if (problem) return;
  const text = JSON.stringify([role, answer.offers, answer.with_narration]);
  const changed = text !== shown?.text;
  shown = { seq: answer.seq, text };
  if (changed || !panel) (panel ??= { role, ...offerPanel(container, { act, check }) }).show(answer);
}

function showMoment(seq) {
  const latest = Number(main.dataset.seq);
  const address = new URL(location.href);
  scrubber.value = Math.max(0, Math.min(latest, seq));
  if (seq >= latest) address.searchParams.delete("at");
  else address.searchParams.set("at", scrubber.value);
  history.replaceState(null, "", address);
  return refresh();
}

scrubber.addEventListener("input", () => showMoment(scrubber.valueAsNumber));

document.addEventListener("click", (event) => {
  const { at, step } = event.target.closest("[data-at], #scrubbing [data-step]")?.dataset ?? {};
  if ((at ?? step) === undefined || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  if (at === undefined) return showMoment(scrubber.valueAsNumber + Number(step));
  showMoment(Number(at)).then(() => document.querySelector("#turn").scrollIntoView({ block: "nearest" }));
});

// In place, so that the browser's Back button does not lead to the other side's secrets.
document.addEventListener("click", (event) => {
  const link = event.target.closest("#hand-over");
  if (!link) return;
  event.preventDefault();
  history.replaceState(null, "", link.href);
  refresh();
});

document.addEventListener("keydown", (event) => {
  const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  const taken = event.defaultPrevented || event.target.closest("input, select, textarea, #offers");
  if (step && !taken && !event.altKey) showMoment(scrubber.valueAsNumber + step);
});

document.addEventListener("done", ({ detail }) => {
  if (detail.submitter?.dataset.then === "now") showMoment(Infinity);
});

document.addEventListener("board-drawn", () => {
  scrubber.value = scrubber.getAttribute("value");
  loadOffers();
});

loadOffers();
