// Handing in an army list, which may be typed, a file or built. The host first says what it reads,
// and only that is then sealed.

import { ask } from "../lib/api.js";
import { el } from "../lib/dom.js";
import { keptIn } from "../forms/drafts.js";
import { showProblem } from "../forms/refusals.js";
import { sendOnce } from "../forms/submit.js";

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
document.addEventListener("redrawn", offerBuilder);

// Enter in a field is too easy a way to hand in half a list.
document.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && event.target.matches("[data-builder] input")) event.preventDefault();
});

// For each form, the list that its preview shows.
const previewed = new WeakMap();

async function listIn(form) {
  if (builders.has(form)) return new Blob([JSON.stringify(builders.get(form).value())]);
  const { file, text } = form.elements;
  // A copy, since the file may be saved again between the preview and the sealing.
  if (file.files[0]) return new Blob([await file.files[0].arrayBuffer()]);
  return text.value.trim() ? new Blob([text.value]) : null;
}

function send(form, list, query = "") {
  const reason = form.elements.reason?.value;
  return ask("PUT", form.dataset.list + query + (reason ? `&reason=${encodeURIComponent(reason)}` : ""), list);
}

const numbers = (face) => (face.numbers ?? []).map((each) => each.join(" ")).join(" · ");
const entry = (part) =>
  el("li", {}, el("b", {}, part.title), " ", el("small", {}, numbers(part)), part.parts && el("span", {}, part.parts.map(({ title }) => title).join(", ")));

function drawn({ face, text, remarks }, fromFile) {
  return [
    el("h3", { tabindex: -1 }, "Is this your list?"),
    face ? el("ul", { class: "army" }, (face.parts ?? []).map(entry)) : el("p", { class: "list-text" }, text),
    face?.numbers && el("p", { class: "army-total" }, el("b", {}, face.kind || "In all"), " ", el("b", {}, numbers(face))),
    remarks.length && el("div", { class: "notice warn", "data-stays": true }, el("ul", {}, remarks.map((remark) => el("li", {}, remark)))),
    el("p", { class: "hint" }, `Nothing is handed in until you seal it. To change it, ${fromFile ? "edit the file and choose it again" : "edit it above"}.`),
    el("button", { class: "primary", "data-seal": true }, "Seal this list"),
  ].filter(Boolean);
}

function showPreview(form, list, preview) {
  previewed.set(form, list);
  form.classList.toggle("previewed", Boolean(list));
  const place = form.querySelector("[data-preview]");
  place.replaceChildren(...(list ? drawn(preview, form.elements.file?.files.length) : []));
  place.firstChild?.focus({ preventScroll: true });
  if (list) place.scrollIntoView({ block: "nearest" });
}

async function check(form) {
  const turn = Symbol();
  previewed.set(form, turn);
  form.ariaBusy = "true";
  const list = await listIn(form).catch(() => null);
  const { answer, problem } = list ? await send(form, list, "&check=true") : { problem: { detail: "Type or paste the list, or choose a file." } };
  form.ariaBusy = null;
  if (previewed.get(form) !== turn) return;
  // Otherwise choosing the mended file, under the same name, would be no change.
  if (problem && form.elements.file) form.elements.file.value = "";
  showProblem(form, problem ?? null);
  showPreview(form, answer && list, answer?.preview);
}

document.addEventListener("submit", (event) => {
  const { target: form, submitter } = event;
  if (!form.dataset.list) return;
  event.preventDefault();
  if (submitter?.matches("[data-seal]")) sendOnce(form, submitter, () => send(form, previewed.get(form)));
  else if (form.ariaBusy !== "true") check(form);
});

// The same file, mended, must count as a new choice.
document.addEventListener("click", ({ target }) => target.form?.dataset.list && target.type === "file" && (target.value = ""));

// What was typed or chosen last is the list.
document.addEventListener("input", ({ target }) => {
  const form = target.closest("[data-list]");
  if (!form || target.name === "reason") return;
  if (target === form.elements.text) form.elements.file.value = "";
  showPreview(form, null);
});

document.addEventListener("change", ({ target }) => target.form?.dataset.list && target.files?.[0] && check(target.form));
document.addEventListener("reset", ({ target }) => target.dataset.list && showPreview(target, null));
