// The review: it waits while the host works it out, and then its graph moves the board.

import { showProblem } from "../forms/refusals.js";
import { ask } from "../lib/api.js";
import { el, pause } from "../lib/dom.js";
import { scrubber, showMove } from "./replay.js";

const main = document.querySelector("main");
const find = (selector) => document.querySelector(selector);
// In pixels: a finger that has moved less may be about to scroll the page.
const DRAG = 10;
let loaded = {};

async function load() {
  const [box, ending] = [find("#reviewed"), find("#review")?.dataset.ending];
  if (box === loaded.box && ending === loaded.ending) return;
  // A result may be undone, and another reached, while this waits.
  const mine = (loaded = { box, ending });
  if (!box) return;
  const bar = el("progress", { value: 0 });
  box.replaceChildren(el("label", { class: "working" }, "Working out the review…", bar));
  while (mine === loaded) {
    const { answer, problem } = await ask("GET", `${main.dataset.base}/review?as=${main.dataset.role}`);
    if (mine !== loaded) return;
    showProblem(box, problem);
    if (answer?.html) {
      box.innerHTML = answer.html;
      return markMove();
    }
    if (answer) bar.value = answer.progress;
    await pause(problem ? 5000 : 700);
  }
}

// Only a turning point has a better move, and the page is drawn before those are known.
function markBetter() {
  find("#better")?.remove();
  const actionOf = (button) => JSON.stringify(JSON.parse(button.dataset.carry).action);
  const better = find(`#turning-${find("#choices form")?.dataset.next} [data-carry]`);
  const listed = better && Array.from(document.querySelectorAll("#choices [data-carry]")).find((each) => actionOf(each) === actionOf(better));
  listed?.prepend(el("span", { class: "tag good", id: "better" }, "Better"));
}

function markMove() {
  const graph = find("#graph");
  if (!graph) return;
  markBetter();
  const chances = graph.dataset.chances.split(" ");
  const move = Math.min(scrubber.valueAsNumber, chances.length - 1);
  const a = Math.round(100 * chances[move]);
  find("#chance-a").textContent = `${a}%`;
  find("#chance-b").textContent = `${100 - a}%`;
  for (const end of ["x1", "x2"]) find("#on-show").setAttribute(end, `${(100 * move) / (chances.length - 1 || 1)}%`);
  const said = Array.from(find("#chances").children, ({ children }) => `${children[1].textContent} ${children[2].textContent}`);
  graph.setAttribute("aria-valuenow", move);
  graph.setAttribute("aria-valuetext", `Move ${move}: ${said.join(", ")}`);
}

function goTo(wanted) {
  const move = Math.max(0, Math.min(Math.round(wanted), Number(scrubber.max)));
  if (move !== scrubber.valueAsNumber) showMove(move);
  markMove();
}

function goToPointer({ clientX }) {
  const { left, width } = find("#graph > svg").getBoundingClientRect();
  goTo(((clientX - left) / width) * scrubber.max);
}

let pressedAt = null;
const onGraph = (type, handle) => document.addEventListener(type, (event) => event.target.closest?.("#graph") && handle(event));
onGraph("click", goToPointer);
onGraph("pointerdown", ({ clientX }) => (pressedAt = clientX));
onGraph("pointermove", (event) => {
  if (!event.buttons || Math.abs(event.clientX - pressedAt) < DRAG) return;
  pressedAt = Infinity;
  goToPointer(event);
});
// Left and right step through the game anywhere on the page.
onGraph("keydown", (event) => {
  const by = { ArrowUp: 1, ArrowDown: -1, PageUp: 10, PageDown: -10, Home: -Infinity, End: Infinity }[event.key];
  if (!by) return;
  event.preventDefault();
  goTo(scrubber.valueAsNumber + by);
});

document.addEventListener("redrawn", () => {
  markMove();
  load();
});
load();
