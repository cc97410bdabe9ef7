// Sending files: a sign-up sheet, which is previewed first, and an army list, which may be typed or built.

import { ask } from "../lib/api.js";
import { el } from "../lib/dom.js";
import { keptIn } from "../forms/drafts.js";
import { showProblem } from "../forms/refusals.js";
import { sendOnce } from "../forms/submit.js";

const count = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;
const bullets = (lines) => el("ul", {}, lines.map((line) => el("li", {}, line)));

function refusal({ detail }) {
  const [why, ...rows] = detail.split(/ (?=Row \d+: )/);
  return [el("div", { class: "problem" }, why, bullets(rows), "Put that right, then choose the file again.")];
}

function preview({ players, already_entered: known, warnings }) {
  const cells = (tag, texts) => el("tr", {}, texts.map((text) => el(tag, {}, text ?? "")));
  const table = el(
    "table",
    { class: "data" },
    el("thead", {}, cells("th", ["Name", "Club", "Faction"])),
    el("tbody", {}, players.map(({ name, club, faction }) => cells("td", [name, club, faction]))),
  );
  const remarks = warnings.map(({ row, detail }) => (row ? `Row ${row}: ${detail}` : detail));
  return [
    el("p", {}, `${count(players.length, "new player")}${known ? `; ${known} already entered` : ""}.`),
    remarks.length && el("div", { class: "notice warn" }, bullets(remarks)),
    players.length && el("div", { class: "scroll", tabindex: 0, role: "group", "aria-label": "Preview" }, table),
    players.length && el("button", { class: "primary" }, `Enter ${count(players.length, "player")}`),
  ].filter(Boolean);
}

async function showPreview(target) {
  const { form, files: [file] } = target;
  const place = form.querySelector("[data-preview]");
  place.replaceChildren();
  showProblem(form, null);
  if (!file) return;
  const { answer, problem } = await ask("POST", `${form.dataset.api.split(" ")[1]}&check=true`, file);
  if (target.files[0] !== file) return;
  // Otherwise choosing the mended file, under the same name, would be no change.
  if (problem) target.value = "";
  place.replaceChildren(...(problem ? refusal(problem) : preview(answer)));
}

document.addEventListener("change", ({ target }) => target.form?.id === "import" && showPreview(target));
// On slow wifi a file can be chosen before this script arrives.
document.querySelectorAll("#import [type=file]").forEach(showPreview);

document.addEventListener("reset", ({ target }) => target.querySelector("[data-preview]")?.replaceChildren());

const builders = new WeakMap();

// The rules' own form, holding the list in force or else nothing.
async function offerBuilder() {
  const place = document.querySelector("[data-builder]");
  if (!place) return;
  const { inputsForm } = await import("../game/offers/inputs.js");
  if (place.childElementCount) return;
  const { action, inputs } = JSON.parse(place.dataset.builder);
  const [inForce] = JSON.parse(place.dataset.inForce) ?? [];
  for (const { path: [key] } of inputs) action[key] = inForce?.[key] ?? [];
  const form = place.closest("form");
  const draft = keptIn(form, "built");
  const builder = inputsForm(inputs, draft.read() ?? action);
  builder.element.addEventListener("input", () => draft.save(builder.value()));
  builders.set(form, builder);
  place.append(builder.element);
}

offerBuilder();
document.addEventListener("board-drawn", offerBuilder);

// Enter in a field is too easy a way to hand in half a list.
document.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && event.target.matches("[data-builder] input")) event.preventDefault();
});

function listIn(form) {
  const { file, text } = form.elements;
  if (builders.has(form)) return new Blob([JSON.stringify(builders.get(form).value())]);
  if (Boolean(file.files[0]) === Boolean(text.value.trim())) return null;
  return file.files[0] ?? new Blob([text.value]);
}

async function handIn(form) {
  const { file, reason } = form.elements;
  const list = listIn(form);
  const why = reason?.value ? `&reason=${encodeURIComponent(reason.value)}` : "";
  const outcome = list ? await ask("PUT", form.dataset.list + why, list) : { problem: { detail: "Either choose a file or type the list." } };
  // A browser will not send a file that was changed after it was chosen.
  if (file) file.value = "";
  return outcome;
}

document.addEventListener("submit", (event) => {
  const { target: form, submitter } = event;
  if (!form.dataset.list) return;
  event.preventDefault();
  sendOnce(form, submitter, () => handIn(form));
});
