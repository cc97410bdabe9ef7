// Says why something was refused: at the field that it is about, until it is no longer true.
// A field is known by its name, by data-field="a.b.0" on it or round it, or by the data-member of
// it and of what it is nested in.

import { el, randomHex, unfold } from "../lib/dom.js";
import { cited } from "../lib/cited.js";
import { dismissButton } from "../lib/notices.js";

const CONTROLS = "input:not([type=hidden]), select, textarea";
// In milliseconds: a refusal that the game has outrun still stays long enough to be read.
const READING_TIME = 4000;
const main = document.querySelector("main");
const shown = new Map();

function pathOf(field) {
  const { field: whole, member } = field.dataset;
  if (member === undefined) return whole ?? field.name;
  const outer = field.parentElement.closest("[data-member], [data-field]");
  return outer ? `${pathOf(outer)}.${member}` : member;
}

const inWords = (path) => path.replace(/[._]/g, " ");

// The field at `path`; failing that, the first within it, or the nearest round it.
function fieldAt(container, path) {
  const named = container.querySelectorAll(`[data-field], [data-member], :is(${CONTROLS})[name]`);
  const fields = Array.from(named).filter((field) => !field.closest("[data-when]:disabled"));
  const within = (outer, inner) => inner.startsWith(`${outer}.`);
  return (
    fields.find((field) => pathOf(field) === path) ??
    fields.find((field) => within(path, pathOf(field))) ??
    fields.findLast((field) => within(pathOf(field), path))
  );
}

const controlOf = (field) => (field?.matches(CONTROLS) ? field : field?.querySelector(CONTROLS));

function labelOf(field) {
  const group = field.type === "radio" ? field.closest("fieldset, [role=radiogroup]") : field;
  const title = group?.closest("label")?.querySelector("span") ?? group?.querySelector("legend, span");
  return (group?.ariaLabel ?? title?.firstChild?.textContent)?.replace(/\((optional|required)\)/, "").trim();
}

// After one of these a field's name is a word of the sentence, as in "two `margins`": no label fits.
const AS_A_NOUN = /\b(an?|the|that|this|its|no|two|different|many|fewer) $/i;

// A problem names fields as a program does, `like_this`. A player knows them by their labels.
function explain(container, problem) {
  const named = Array.from(problem.detail.matchAll(/`([^`]+)`/g), (match) => match[1]);
  const field = problem.control ?? [problem.field ?? [], named].flat().map((path) => fieldAt(container, path)).find(Boolean);
  const sentence = problem.field && problem.fault ? `\`${problem.field}\` ${problem.fault}.` : problem.detail;
  const text = sentence.replace(/`([^`]+)`/g, (_, path, at) => {
    if (AS_A_NOUN.test(sentence.slice(0, at)) && /^[a-z]+$/.test(path)) return path;
    const known = fieldAt(container, path);
    return `“${(known && pathOf(known) === path && labelOf(known)) || inWords(path)}”`;
  });
  return { field, text };
}

function clear(container) {
  const { element, control, timer } = shown.get(container) ?? {};
  clearTimeout(timer);
  element?.remove();
  control?.removeAttribute("aria-invalid");
  control?.removeAttribute("aria-describedby");
  shown.delete(container);
}

// Shows `problem` in place of the container's last one; null only clears. It goes at the end of
// `place` if it is about no field. A `live` one answers a check made as the player goes: it takes
// no focus, and stays until the next answer.
export function showProblem(container, problem, { place = container, live = false } = {}) {
  if (!problem) return clear(container);
  const { field, text } = explain(container, problem);
  const before = shown.get(container);
  if (live && before?.text === text && before.element.isConnected) return;
  clear(container);
  const dismiss = !live && dismissButton(() => clear(container));
  const element = el("p", { class: "problem", role: "alert", id: `problem-${randomHex(4)}` }, cited(text), dismiss);
  const control = controlOf(field);
  if (field) {
    const group = field.type === "radio" && field.closest("fieldset");
    (field.closest(".pair, .line") || group || field.closest("label") || field).after(element);
  } else place.append(element);
  control?.setAttribute("aria-invalid", "true");
  control?.setAttribute("aria-describedby", element.id);
  const { role, seq } = main.dataset;
  shown.set(container, { element, control, text, live, code: problem.code, at: Date.now(), role, seq });
  unfold(element);
  if (live) return;
  // The game has outrun this one already.
  if (problem.code === "stale") shown.get(container).timer = setTimeout(clear, READING_TIME, container);
  control?.focus({ preventScroll: true });
  element.scrollIntoView({ block: "nearest" });
}

document.addEventListener("input", ({ target }) => {
  for (const [container, { live }] of shown) if (!live && container.contains(target)) clear(container);
});

// A game that has moved on shows whether a move arrived. A tournament moves on by others' doing.
const isUnsaved = (code) => code === "unsent" || (code === "unreachable" && document.body.matches(".tournament"));

document.addEventListener("reset", ({ target }) => clear(target));

document.addEventListener("redrawn", () => {
  for (const [container, refusal] of shown) {
    const { element, control, live, code, at, role, seq } = refusal;
    if (!element.isConnected || role !== main.dataset.role) clear(container);
    else if (!live && !control && !isUnsaved(code) && seq !== main.dataset.seq) {
      refusal.timer ??= setTimeout(clear, at + READING_TIME - Date.now(), container);
    }
  }
});

// The browser's own bubble would cover the next field, and vanish unread.
document.addEventListener(
  "invalid",
  (event) => {
    const { target: control } = event;
    event.preventDefault();
    if (control !== control.form.querySelector(`:is(${CONTROLS}):invalid`)) return;
    showProblem(control.form, { detail: control.validationMessage, control });
  },
  true,
);
