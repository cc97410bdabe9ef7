// Importing a sign-up sheet. The host says how it reads the sheet; each choice that the organiser
// changes is sent back with it, and the import is sent with the same choices.

import { ask } from "../lib/api.js";
import { redraw, remember } from "../lib/redraw.js";
import { showProblem } from "../forms/refusals.js";
import { sendOnce } from "../forms/submit.js";
import { preview } from "./import-preview.js";

const HALVES = ["first name", "last name"];

// The sheet on show: its bytes, the choices made, and the host's last word on them.
let open = null;

// 4,5,6,9 is 4-6,9: an address has room for only so much.
function ranges(numbers) {
  const has = new Set(numbers);
  const inner = (number) => has.has(number - 1) && has.has(number + 1);
  const ends = numbers.filter((number) => !inner(number)).sort((a, b) => a - b);
  return ends.map((number) => `${has.has(number - 1) ? "-" : ","}${number}`).join("").slice(1);
}

function address(form, path, { tab, header, columns, ticks = {}, same = {} }) {
  const url = new URL(form.dataset.import, location);
  const pairs = (object) => Object.entries(object).map((pair) => pair.join(":")).join();
  const rows = (taken) => ranges(Object.keys(ticks).filter((row) => ticks[row] === taken).map(Number));
  const query = { tab, header, columns: columns && pairs(columns), take: rows(true), leave: rows(false), same: pairs(same) };
  for (const [name, value] of Object.entries(query)) if (value !== undefined) url.searchParams.set(name, value);
  url.pathname += path;
  return url;
}

const rolesOf = ({ roles }) => Object.fromEntries(roles.filter(({ column }) => column).map(({ role, column }) => [role, column]));

// A column has one role, and a name is either whole or in halves.
function withRole(columns, role, column) {
  const rivals = !column ? [] : role === "name" ? HALVES : HALVES.includes(role) ? ["name"] : [];
  const kept = Object.entries(columns).filter(([other, number]) => other !== role && number !== column && !rivals.includes(other));
  const chosen = Object.fromEntries(column ? [...kept, [role, column]] : kept);
  // Whoever adds a surname to a name means that the name is the first one.
  const otherHalf = HALVES.includes(role) && HALVES.find((half) => half !== role);
  if (column && otherHalf && columns.name && columns.name !== column) chosen[otherHalf] = columns.name;
  return chosen;
}

function choose({ choices, answer }, { dataset: { choice, of }, value, checked }) {
  // Row numbers mean nothing in another tab, nor columns under other headings.
  if (choice === "tab") return { tab: value };
  if (choice === "header") return { tab: choices.tab, header: value };
  if (choice === "role") return { ...choices, columns: withRole(choices.columns ?? rolesOf(answer), of, Number(value)) };
  if (choice === "same") return { ...choices, same: { ...choices.same, [of]: value } };
  const ticks = { ...choices.ticks, [of]: checked };
  // Ticked back, a row is as it was guessed: a repeated sign-up is not made a second player.
  if (choices.ticks?.[of] === !checked) delete ticks[of];
  return { ...choices, ticks };
}

function draw(form, now) {
  const place = form.querySelector("[data-preview]");
  if (!now) return place.replaceChildren();
  if (place.firstChild) redraw(place.firstChild, now);
  else place.appendChild(remember(now)).scrollIntoView();
  // A control that was touched no longer follows its attributes.
  for (const box of place.querySelectorAll("input")) box.checked = box.defaultChecked;
  for (const option of place.querySelectorAll("option[selected]")) option.selected = true;
}

async function show(form, sheet, choices) {
  const asked = (open = { ...sheet, choices });
  showProblem(form, null);
  form.querySelector("[data-preview] .primary")?.setAttribute("aria-disabled", "true");
  const { answer, problem } = await ask("POST", address(form, "/preview", choices), sheet.file);
  if (open !== asked) return;
  // A choice that is refused is taken back.
  open = answer ? { ...asked, answer, settled: choices } : sheet.answer && { ...sheet, choices: sheet.settled };
  for (const { row, perhaps } of answer?.rows ?? []) if (perhaps) open.doubts[row] = perhaps;
  draw(form, open && preview(open));
  form.querySelector("[data-preview] .primary")?.removeAttribute("aria-disabled");
  if (problem) showProblem(form, problem);
}

function begin(form, file, title) {
  draw(form, null);
  return show(form, { file, title, doubts: {} }, {});
}

async function readFile(input) {
  const [file] = input.files;
  if (!file) return;
  // A copy, since the file may be saved again; and then choosing it again must be a change.
  const copy = new Blob([await file.arrayBuffer()]);
  input.value = "";
  begin(input.form, copy, file.name);
}

const inForm = (target) => target.form?.id === "import";

document.addEventListener("change", ({ target }) => {
  if (!inForm(target)) return;
  if (target.type === "file") readFile(target);
  else if (target.dataset.choice) show(target.form, open, choose(open, target));
});
// On slow wifi a file can be chosen before this script arrives.
document.querySelectorAll("#import [type=file]").forEach(readFile);

document.addEventListener("click", ({ target }) => {
  if (!inForm(target) || !("read" in target.dataset)) return;
  const control = target.form.elements["-text"];
  if (control.value.trim()) begin(target.form, new Blob([control.value]), "The pasted list");
  else showProblem(target.form, { detail: "Paste the list here first.", control });
});

document.addEventListener("submit", (event) => {
  const { target: form, submitter } = event;
  if (form.id !== "import") return;
  event.preventDefault();
  // Only what is on show is imported.
  if (!open?.answer || open.choices !== open.settled) return;
  const choices = { ...open.choices, columns: rolesOf(open.answer) };
  sendOnce(form, submitter, () => ask("POST", address(form, "", choices), open.file));
});

document.addEventListener("reset", ({ target }) => {
  if (target.id !== "import") return;
  open = null;
  draw(target, null);
});
