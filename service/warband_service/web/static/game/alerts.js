// Tells a player that they are wanted: their turn has come, their time is low, or a rematch is offered.

import { refresh } from "../lib/live.js";
import { onDevice } from "../lib/storage.js";
import { turnsOf } from "./turns.js";

const main = document.querySelector("main");
const ASK_EVERY = 3000;
let audio = null;
let wanted = "due" in main.dataset;

const chosen = () => onDevice.get("turn-alert") ?? "";

// Two rising notes.
function chime() {
  if (audio?.state !== "running") return;
  [660, 880].forEach((pitch, n) => {
    const start = audio.currentTime + n * 0.13;
    const note = new OscillatorNode(audio, { frequency: pitch });
    const volume = new GainNode(audio, { gain: 0 });
    volume.gain.setValueAtTime(0.25, start).exponentialRampToValueAtTime(0.001, start + 0.35);
    note.connect(volume).connect(audio.destination);
    note.start(start);
    note.stop(start + 0.35);
  });
}

function alertPlayer() {
  if (chosen() === "sound") chime();
  if (chosen() === "buzz" && navigator.userActivation?.hasBeenActive !== false) navigator.vibrate?.([120, 80, 120]);
}

function note(isWanted) {
  if (isWanted && !wanted) alertPlayer();
  wanted = isWanted;
}

// A browser makes no sound until the page has been touched.
const allowSound = () => chosen() === "sound" && (audio ??= new AudioContext()).resume();

// No entry tells of a rematch, and a page that is not in front follows no stream.
async function askHost() {
  const forRematch = document.querySelector("#rematch")?.dataset.stage === "none";
  if (document.hidden ? chosen() && main.dataset.seats : forRematch) {
    const id = main.dataset.base.split("/").pop();
    const { due = [], rematch = [] } = (await turnsOf([id]))[id] ?? {};
    const mine = (seat) => main.dataset.seats.split(" ").includes(seat);
    if (document.hidden && [...due, ...rematch].some(mine)) note(true);
    if (forRematch && rematch.length) await refresh();
  }
  setTimeout(askHost, document.hidden ? 3 * ASK_EVERY : ASK_EVERY);
}

const choice = document.querySelector("#alert");
if (choice) {
  if (!navigator.vibrate) choice.querySelector("[value=buzz]").remove();
  choice.value = chosen();
  choice.addEventListener("change", async () => {
    onDevice.set("turn-alert", choice.value);
    await allowSound();
    alertPlayer();
  });
  document.addEventListener("click", allowSound);
  document.addEventListener("time-low", alertPlayer);
  document.addEventListener("redrawn", () => note("due" in main.dataset || Boolean(document.querySelector("[data-stage=offered]"))));
  setTimeout(askHost, ASK_EVERY);
}
