// The replay that plays by itself. It stays on each move for as long as its words take to read.

import { changeAddress } from "./address.js";
import { scrubber, showMove } from "./replay.js";

// In milliseconds, at normal speed. The referee's sentences are skimmed, and the story is read.
const [EACH_MOVE, EACH_WORD_REFEREED, EACH_WORD_TOLD] = [900, 70, 280];
const still = matchMedia("(prefers-reduced-motion: reduce)");
const { classList: mode } = document.body;
const find = (selector) => document.querySelector(selector);
const passages = () => Array.from(document.querySelectorAll("#passages [id^=passage-]:not([data-taken-back])"));
const wordsIn = (parts) => parts.reduce((sum, part) => sum + part.textContent.trim().split(/\s+/).length, 0);
const lastMove = () => Number(scrubber.max);

let shown = { move: scrubber.valueAsNumber, told: [] };
// The story's box turns through what is new at this move, a boxful at a time.
let turns = [];
let timer;

function scrollStory(to) {
  const box = find("#passages");
  box?.scrollTo({ top: to, behavior: still.matches ? "auto" : "smooth" });
}

function beginMove(fresh) {
  const box = find("#passages");
  const time = EACH_MOVE + EACH_WORD_REFEREED * wordsIn([find("#news")]) + EACH_WORD_TOLD * wordsIn(fresh);
  passages().forEach((passage) => passage.classList.toggle("fresh", fresh.includes(passage)));
  const tops = [];
  if (fresh.length) {
    const end = fresh.at(-1).offsetTop + fresh.at(-1).offsetHeight - box.clientHeight;
    tops.push(fresh[0].offsetTop);
    while (tops.at(-1) < end) tops.push(tops.at(-1) + Math.max(40, box.clientHeight * 0.7));
  } else tops.push(box?.scrollHeight);
  turns = tops.map((top) => ({ top, time: time / tops.length }));
  scrollStory(turns[0].top);
}

function wait() {
  clearTimeout(timer);
  if (mode.contains("playing")) timer = setTimeout(goOn, turns[0].time / find("#speed").value);
}

function goOn() {
  if (document.hidden || find("dialog[open]")) return wait();
  if (turns.length > 1) {
    turns.shift();
    scrollStory(turns[0].top);
    return wait();
  }
  if (shown.move < lastMove()) return showMove(shown.move + 1);
  // In a game that goes on, somebody may be waiting for this player.
  return find("#result") ? setPlaying(false) : stopWatching();
}

function setPlaying(playing) {
  mode.toggle("playing", playing);
  // Or a screen reader would fall ever further behind.
  for (const part of document.querySelectorAll("#spoken, #score, #news")) part.setAttribute("aria-live", playing ? "off" : "polite");
  wait();
}

function drawn() {
  const before = shown;
  shown = { move: Number(scrubber.getAttribute("value")), told: passages().map(({ id }) => id) };
  if (!mode.contains("watching") || shown.move === before.move) return;
  beginMove(passages().filter(({ id }) => shown.move > before.move && !before.told.includes(id)));
  wait();
}

async function watch(from, playing) {
  changeAddress({ watch: 1 });
  if (from !== shown.move) await showMove(from);
  mode.add("watching");
  scrollTo(0, 0);
  beginMove(from ? [] : passages());
  setPlaying(playing);
}

function stopWatching() {
  changeAddress({ watch: null });
  setPlaying(false);
  mode.remove("watching");
}

function playOrPause() {
  const atEnd = shown.move === lastMove();
  if (mode.contains("playing")) setPlaying(false);
  else if (mode.contains("watching") && !atEnd) setPlaying(true);
  else watch(atEnd ? 0 : shown.move, true);
}

function stepRounds(direction) {
  const starts = [0, ...find("#player").dataset.rounds.split(" ").map(Number), lastMove()];
  const here = scrubber.valueAsNumber;
  const next = direction > 0 ? starts.find((move) => move > here) : starts.reverse().find((move) => move < here);
  if (next !== undefined) showMove(next);
}

document.addEventListener("click", (event) => {
  const control = event.target.closest("#play-pause, #stop-watching, [data-watch], [data-rounds-on], [data-step], [data-at]");
  if (!control || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  if (control.id === "play-pause") playOrPause();
  else if (control.matches("[data-watch]")) watch(0, true);
  else if (control.matches("[data-rounds-on]")) stepRounds(Number(control.dataset.roundsOn));
  else if (control.matches("[data-step]")) setPlaying(false);
  else stopWatching();
});

scrubber.addEventListener("input", () => setPlaying(false));
find("#speed").addEventListener("change", wait);
document.addEventListener("redrawn", drawn);
drawn();
// Where less motion is asked for, nothing moves until the viewer says so.
if (new URLSearchParams(location.search).has("watch")) watch(shown.move, !still.matches);
