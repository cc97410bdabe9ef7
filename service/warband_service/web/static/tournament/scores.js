// The grid of scores. A cell is saved when it is left, and nobody waits for the answer. Until the host
// has it, what was typed is kept here and in the tab's draft, so a redraw or a reload loses nothing.

import { decimalOf, notANumber } from "../forms/decimals.js";
import { ask } from "../lib/api.js";
import { el } from "../lib/dom.js";
import { draftOf } from "../lib/drafts.js";
import { refresh } from "../lib/live.js";

const main = document.querySelector("main");
const draft = draftOf("scores");
// Each by its cell's address. An edit's `seen` is the score that it is meant to replace.
const edits = new Map(Object.entries(draft.read() ?? {}).map(([address, edit]) => [address, { ...edit, refusal: "Not saved yet. Press Enter to save it." }]));
const accepted = new Map();
const sending = new Set();

const cells = () => Array.from(document.querySelectorAll("[data-score]"));
const cellAt = (address) => cells().find((cell) => cell.dataset.score === address);
const numberOf = (text) => (text.trim() ? decimalOf(text) : null);

// The page may be older than the host's answer.
function savedIn(cell) {
  const own = accepted.get(cell.dataset.score);
  return own && own.seq > Number(main.dataset.seq) ? String(own.points ?? "") : cell.dataset.saved;
}

function show(cell) {
  const address = cell.dataset.score;
  const edit = edits.get(address);
  const text = edit?.typed ?? savedIn(cell);
  const selected = cell === document.activeElement && !edit;
  if (cell.value !== text) {
    cell.value = text;
    if (selected) cell.select();
  }
  const ours = accepted.has(address) && accepted.get(address).points === numberOf(text);
  const unlikely = "unlikely" in cell.dataset && text === cell.dataset.saved;
  const state = sending.has(address) ? "saving" : edit?.refusal ? "refused" : unlikely ? "unlikely" : !edit && ours ? "saved" : "";
  const words = { saving: "Saving…", refused: edit?.refusal, unlikely: "Too high?", saved: text ? "✓ Saved" : "✓ Cleared" }[state] ?? "";
  const box = cell.closest("td");
  const status = box.querySelector("small") ?? box.appendChild(el("small", { role: "status" }));
  if (status.textContent !== words) status.textContent = words;
  box.dataset.state = state;
  cell.ariaInvalid = state === "refused" || null;
}

function changed(address) {
  draft.save(Object.fromEntries(edits));
  const cell = cellAt(address);
  if (cell) show(cell);
}

async function save(address) {
  const edit = edits.get(address);
  if (!edit || sending.has(address)) return;
  const { typed, seen } = edit;
  const points = numberOf(typed);
  edit.refusal = Number.isNaN(points) ? `Not saved. ${notANumber(typed)}` : null;
  if (edit.refusal) return changed(address);
  sending.add(address);
  changed(address);
  const { answer, problem } = await ask("PUT", address, { points, seen });
  if (problem?.status === 409) await refresh();
  sending.delete(address);
  if (problem) {
    edit.refusal = `Not saved. ${problem.fault ? `A score ${problem.fault}.` : problem.detail}`;
    // They have now been told of the other judge's score, so the next try may replace it.
    if (problem.code === "stale") edit.seen = cellAt(address) && numberOf(cellAt(address).dataset.saved);
  } else {
    accepted.set(address, { points, seq: answer.seq });
    edit.seen = points;
    if (edit.typed === typed) edits.delete(address);
    else if (document.activeElement !== cellAt(address)) return save(address);
    refresh();
  }
  changed(address);
}

function move(cell, down) {
  const row = cell.closest("tr");
  const next = down ? row.nextElementSibling : row.previousElementSibling;
  // Whoever searched for this player has somebody else to find.
  const search = down && document.querySelector("#search input");
  const after = search?.value ? (cell.closest("td").nextElementSibling?.querySelector("input") ?? search) : cell;
  const to = next?.cells[cell.closest("td").cellIndex].querySelector("input") ?? after;
  to.focus();
  to.select();
}

function onCell(type, handle) {
  document.addEventListener(type, (event) => event.target.matches?.("[data-score]") && handle(event.target, event.target.dataset.score, event));
}

onCell("focusin", (cell) => cell.select());
onCell("input", (cell, address) => {
  const edit = edits.get(address) ?? { seen: numberOf(savedIn(cell)) };
  edits.set(address, Object.assign(edit, { typed: cell.value, refusal: null }));
  changed(address);
});
// Only Enter tries a refused score again, so that passing through it overwrites nobody's.
onCell("focusout", (_, address) => edits.get(address)?.refusal || save(address));
onCell("keydown", (cell, address, event) => {
  if (event.isComposing || !["Enter", "ArrowDown", "ArrowUp", "Escape"].includes(event.key)) return;
  event.preventDefault();
  if (event.key === "Escape") return void (edits.delete(address), changed(address));
  if (event.key === "Enter") save(address);
  if (event.key !== "Enter" || !edits.get(address)?.refusal) move(cell, event.key !== "ArrowUp" && !event.shiftKey);
});

// A phone that is put away never leaves its cell.
document.addEventListener("visibilitychange", () => {
  const address = document.activeElement?.dataset.score;
  if (document.hidden && address && !edits.get(address)?.refusal) save(address);
});

const showAll = () => cells().forEach(show);
document.addEventListener("redrawn", showAll);
showAll();
