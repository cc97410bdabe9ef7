// Handing in an army list, which may be a file, typed or built.

import { ask } from "../lib/api.js";
import { keptIn } from "../forms/drafts.js";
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
