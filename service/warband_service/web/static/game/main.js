// A game's page: it fetches a seat's offers, and sends the one that is chosen.

import "../page.js";
import "./alerts.js";
import "./attention.js";
import "./player.js";
import "./replay.js";
import "./review.js";
import "./screen.js";
import "./story.js";
import { ask } from "../lib/api.js";
import { randomHex } from "../lib/dom.js";
import { showProblem } from "../forms/refusals.js";
import { catchUpTo, refresh } from "../lib/live.js";
import { say } from "../lib/notices.js";
import { betweenTaps, keepingPlace } from "../lib/place.js";
import { inTab } from "../lib/storage.js";
import { offerPanel } from "./offers/panel.js";

const main = document.querySelector("main");
const container = document.querySelector("#offers");
let shown = null;
let panel = null;
let loading = 0;

// From the page that made this game: the review's {action, advice}, or a rematch's {names}.
const carried = JSON.parse(inTab.get(`carried ${main.dataset.base}`)) ?? {};
const start = (taken) => ({
  action: "newCopy" in main.dataset ? carried.action : undefined,
  own: carried.names?.[main.dataset.role]?.[taken],
});

const route = (path) => `${main.dataset.base}/api/${path}?as=${main.dataset.role}`;

async function act(action, words = {}) {
  // Made here, so that the host cannot steer any dice or cards that follow.
  const nonce = randomHex();
  if (action.type === "roll" && action.die == null) action = { ...action, nonce };
  const send = () => ask("POST", route("actions"), { action, nonce, after: shown.seq, ...words });
  const before = shown.text;
  let { answer, problem } = await send();
  if (problem?.code === "stale") {
    // Somebody acted at the same moment. If that changed nothing for this seat, it still stands.
    await loadOffers();
    if (shown?.text === before) ({ answer, problem } = await send());
  }
  if (problem && problem.code !== "stale") return problem;
  // Not among the offers, which may be gone by now.
  if (problem) say(problem.detail);
  shown = panel = null;
  const loaded = loading;
  await (answer ? catchUpTo(answer.seq) : refresh());
  if (loading === loaded) loadOffers();
  scrollTo(0, 0);
  return null;
}

const check = (action, words = {}) => ask("POST", route("checks"), { action, ...words }, { tries: 1 });

async function loadOffers() {
  const turn = ++loading;
  const { role } = main.dataset;
  if (carried.advice) document.querySelector("#advice")?.replaceChildren(carried.advice);
  // On a shared device, one side's draft is not for the other.
  if (panel && panel.role !== role) {
    panel = null;
    container.replaceChildren();
  }
  if (main.dataset.offers !== "yes") {
    shown = null;
    return container.replaceChildren();
  }
  const { answer, problem } = await ask("GET", route("offers"));
  await betweenTaps();
  if (turn !== loading) return;
  showProblem(container, problem);
  if (problem) return;
  const text = JSON.stringify({ ...answer, role, seq: null });
  const changed = text !== shown?.text;
  shown = { seq: answer.seq, text };
  if (changed || !panel) keepingPlace(() => (panel ??= { role, ...offerPanel(container, { act, check, start }) }).show(answer));
}

// These fields would unfold below the screen's edge, or behind Confirm.
document.addEventListener("click", ({ target }) => {
  const details = target.closest(":is(.words, #proposing) > summary")?.parentElement;
  if (details && !details.open) requestAnimationFrame(() => details.scrollIntoView({ block: "nearest" }));
});

document.addEventListener("redrawn", loadOffers);
loadOffers();
