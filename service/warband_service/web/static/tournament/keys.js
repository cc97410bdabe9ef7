// The desk by keyboard: table number, Enter, VP, Enter, VP, Enter. Nobody waits for the wifi between
// keys, so those typed while the host is asked are held, and played once it has answered.

import { search } from "./search.js";

let held = null;

// `work` gives whether it left the focus where the next keys were meant to go.
async function holdingKeys(work) {
  const keys = (held = []);
  const wentWell = await work;
  if (held !== keys) return;
  held = null;
  if (wentWell) keys.forEach((key) => (held ? held.push(key) : play(key)));
}

function play(key) {
  const focused = document.activeElement;
  if (key === "Enter") enter(focused) || (focused.matches("button") && focused.click());
  else if (key === "Backspace") document.execCommand("delete");
  else document.execCommand("insertText", false, key);
}

async function goToRow(form) {
  await search(form.elements.q.value);
  const rows = form.closest(".card").querySelectorAll("li[id], tr[id]");
  if (rows.length !== 1) return false;
  const control = ["[type=number]", "button", "a"].map((kind) => rows[0].querySelector(kind)).find(Boolean);
  control?.focus();
  control?.select?.();
  return Boolean(control);
}

// Left to itself, Enter would press the first button and give the first player the win. A score
// that a player reported is selected, so that typing replaces it and Enter keeps it.
function nextScore(field) {
  const scores = [...field.form.querySelectorAll("input")];
  const [first, second, draw] = field.form.querySelectorAll("button:not(.dismiss)");
  const next = field === scores[0] && field.value ? scores[1] : scores.find((score) => score.value === "");
  const lead = scores[0].valueAsNumber - scores[1].valueAsNumber;
  next?.focus();
  if (next) next.select();
  else if (lead === 0) draw.focus();
  else (lead > 0 ? first : second).click();
}

// Gives whether Enter means something of ours in this field.
function enter(field) {
  if (field.matches("#search input")) holdingKeys(goToRow(field.form));
  else if (field.matches("[data-quick] input")) nextScore(field);
  else return false;
  return true;
}

document.addEventListener("keydown", (event) => {
  const { key, target, ctrlKey, metaKey, altKey, isComposing } = event;
  if (ctrlKey || metaKey || altKey || isComposing || target.closest("dialog")) return;
  if (held && (key?.length === 1 || key === "Enter" || key === "Backspace")) {
    event.preventDefault();
    held.push(key);
  } else if (key === "Enter" && enter(target)) event.preventDefault();
});

// Whoever points at something else has taken over.
document.addEventListener("pointerdown", () => (held = null));

// These forms send the keyboard on to the next in the queue once they are accepted.
document.addEventListener("submit", (event) => {
  const form = event.target;
  if (form.id === "search") {
    event.preventDefault();
    return holdingKeys(goToRow(form));
  }
  const searched = form.closest("li") && document.querySelector("#search input")?.value;
  if (held || form.ariaBusy === "true" || !(searched || "again" in form.dataset)) return;
  const settled = new Promise((resolve) => {
    form.addEventListener("settled", ({ detail: accepted }) => resolve(accepted), { once: true });
  });
  holdingKeys(settled);
}, true);
