// One offer, about to be confirmed; and its form, which the host checks as the player goes.

import { el, pause } from "../../lib/dom.js";
import { button } from "./choices.js";
import { inputsForm } from "./inputs.js";
import { showProblem } from "../../forms/refusals.js";
import { schemaForm } from "../../forms/schema.js";

const BETWEEN_CHECKS = 150;

// One pair of fields, which follows the player from offer to offer.
export function wordsFields() {
  const line = () => el("input", { maxlength: 2000, autocomplete: "off" });
  const fields = { narration: el("textarea", { maxlength: 2000, rows: 2 }), reason: line() };
  const summary = el("summary");
  const reason = el("label", { class: "field" }, el("span", {}, "Reason"), fields.reason);
  const element = el(
    "details",
    { class: "words" },
    summary,
    el("label", { class: "field" }, el("span", {}, "Story (narration)"), fields.narration),
    reason,
  );
  function require(story) {
    fields.narration.required = story;
    summary.textContent = story ? "Add a line of story: this needs one" : "Add a line of story, or a reason";
    // It would not do in the story's place.
    reason.hidden = story && !fields.reason.value;
    element.open ||= story;
  }
  require(false);
  return {
    element,
    home: null,
    goHome() {
      require(false);
      this.home.append(element);
    },
    require,
    // A refusal that asks for one of these stands at it.
    about: (problem) => ({ control: fields[problem.detail.match(/\b(narration|reason)\b/)?.[0]], ...problem }),
    set(words = {}) {
      for (const [name, field] of Object.entries(fields)) field.value = words[name] ?? "";
      element.open = Object.values(words).some(Boolean);
    },
    value: () => ({
      narration: fields.narration.value.trim() || undefined,
      reason: fields.reason.value.trim() || undefined,
    }),
  };
}

// A suggestion must be legal, so it changes something. A form for the player's own story starts with no change.
function blank({ action, inputs, opens_form, needsStory }) {
  if (!(opens_form && needsStory && inputs)) return action;
  const start = structuredClone(action);
  for (const { type, path = [], least, options } of inputs) {
    const holder = path.slice(0, -1).reduce((part, key) => part?.[key], start);
    if (!holder?.[path.at(-1)]) continue;
    if (type === "count" && least === 0) holder[path.at(-1)] = 0;
    if (type === "choice" && options.some(([value]) => value === null)) holder[path.at(-1)] = null;
  }
  return start;
}

// `draft` is what the player had made of an earlier version of this offer.
export function offerForm(offer, panel, editing, draft) {
  const start = draft ?? blank(offer);
  const inputs = editing && inputsForm(offer.inputs, start);
  const editor = editing && (inputs ?? schemaForm(offer.form, start));
  const action = () => (editor ? editor.value() : offer.action);
  // A form that is made from the schema has those fields already.
  const worded = editor && !inputs ? [] : [offer];
  const whole = () => worded.reduce(panel.own.addedTo, action());
  const naming = el("div", { class: "naming" });
  const suggested = JSON.stringify(draft ? blank(offer) : action());
  const changed = () => JSON.stringify(action()) !== suggested;
  const said = el("div", { class: "said" });
  const preview = el("b", { class: "preview", "aria-live": "polite" });
  const state = el("span", { class: "eyebrow" }, "Suggested");
  const change = !editing && offer.form && button("Change…", () => panel.open(offer, true), { class: "quiet" });
  const detail = offer.detail ? el("small", {}, offer.detail) : null;
  const outcome = el("p", { class: "outcome" }, editor && !offer.opens_form && state, offer.label, detail && [" ", detail]);
  const confirm = el("div", { class: "confirm" }, said, !editor && outcome, change, el("button", { class: "primary" }, "Confirm"));
  const form = el("form", { class: editor ? "editing" : null }, editor && outcome, naming, editor && [editor.element, preview], confirm);

  function refuse(problem, live = false) {
    showProblem(form, problem && panel.words.about(problem), { place: said, live });
    form.classList.toggle("refused", Boolean(editor && problem));
    // A refusal of the rows as a whole stands under them, and they are what has to be changed.
    if (!live && said.firstChild && getComputedStyle(confirm).position === "static") {
      form.scrollIntoView({ block: form.offsetHeight > innerHeight * 0.8 ? "end" : "nearest" });
    }
  }

  // One question at a time, so answers cannot cross, and the last is always about what is shown.
  let wanted = false;
  let asking = false;
  async function checkSoon() {
    state.textContent = changed() ? "Changed from" : "Suggested";
    wanted = true;
    if (asking) return;
    asking = true;
    while (wanted && form.isConnected) {
      wanted = false;
      const { answer, problem } = await panel.check(whole());
      if (form.closest("[aria-busy=true]")) break;
      refuse(problem, true);
      preview.textContent = answer?.preview ?? "";
      await pause(BETWEEN_CHECKS);
    }
    asking = false;
  }

  if (editor) form.addEventListener("input", checkSoon);
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    // It may have been made anew meanwhile.
    panel.take(whole(), (problem) => (form.isConnected ? refuse(problem) : panel.refuse(problem)));
  });
  // Enter in a field is too easy a way to send half a form.
  form.addEventListener("keydown", (event) => {
    if (editor && event.key === "Enter" && event.target.matches("input")) event.preventDefault();
  });

  function mount() {
    panel.words.require(Boolean(offer.needsStory));
    naming.replaceChildren(...panel.own.fieldsOf(worded));
    confirm.before(panel.words.element);
    return form;
  }
  return {
    offer,
    editing,
    mount,
    draft: () => (changed() ? action() : undefined),
    recheck: () => changed() && checkSoon(),
  };
}
