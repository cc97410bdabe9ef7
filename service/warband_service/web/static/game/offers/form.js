// One offer, about to be confirmed; and its form, which the host checks as the player goes.

import { el, pause } from "../../lib/dom.js";
import { inputsForm } from "./inputs.js";
import { schemaForm } from "../../forms/schema.js";

const BETWEEN_CHECKS = 150;

export const button = (content, onclick, attributes = {}) =>
  el("button", { type: "button", onclick, ...attributes }, content);

// What follows a colon or a long first clause is set lighter, and closing brackets small, beneath.
export function labelButton(label, onclick, attributes = {}) {
  const [, main = label, aside] = label.match(/^(.*\S) \(([^()]*[a-z][^()]*)\)$/) ?? [];
  const [, head = main, rest] = main.match(/^(.*?: |.{30,}?, )(.*)$/) ?? [];
  const content = el("span", {}, head, rest && el("span", { class: "rest" }, rest), aside && [" ", el("small", {}, aside)]);
  return button(content, onclick, attributes);
}

export function verdictLine() {
  const element = el("div", { class: "said" });
  function show(problem) {
    if (element.textContent === (problem?.detail ?? "")) return;
    element.replaceChildren(problem ? el("p", { class: "problem", role: "alert" }, problem.detail) : "");
  }
  return { element, show };
}

// One pair of fields, which follows the player from offer to offer.
export function wordsFields() {
  const line = () => el("input", { maxlength: 2000, autocomplete: "off" });
  const fields = { narration: line(), reason: line() };
  const element = el(
    "details",
    { class: "words" },
    el("summary", {}, "Add a line of story, or a reason"),
    el("label", { class: "field" }, el("span", {}, "Story (narration)"), fields.narration),
    el("label", { class: "field" }, el("span", {}, "Reason"), fields.reason),
  );
  return {
    element,
    home: null,
    goHome() {
      this.require(false);
      this.home.append(element);
    },
    require(story) {
      fields.narration.required = story;
      element.open ||= story;
    },
    // Unfolds the field that a refusal asks for, and gives it.
    askedFor(problem) {
      const field = fields[problem.detail.match(/\b(narration|reason)\b/)?.[0]];
      element.open ||= Boolean(field);
      return field;
    },
    value: () => ({
      narration: fields.narration.value.trim() || undefined,
      reason: fields.reason.value.trim() || undefined,
    }),
  };
}

// `draft` is what the player had made of an earlier version of this offer.
export function offerForm(offer, panel, editing, draft) {
  const start = draft ?? offer.action;
  const editor = editing && (inputsForm(offer.inputs, start) ?? schemaForm(offer.form, start));
  const action = () => (editor ? editor.value() : offer.action);
  const suggested = JSON.stringify(draft ? offer.action : action());
  const changed = () => JSON.stringify(action()) !== suggested;
  const verdict = verdictLine();
  const state = el("span", { class: "eyebrow" }, "Suggested");
  const change = !editing && offer.form && button("Change…", () => panel.open(offer, true), { class: "quiet" });
  const confirm = el("div", { class: "confirm" }, verdict.element, change, el("button", { class: "primary" }, "Confirm"));
  const outcome = el("p", { class: "outcome" }, editor && state, offer.label);
  const form = el("form", { class: editor ? "editing" : null }, outcome, editor && editor.element, confirm);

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
      const problem = await panel.check(action());
      if (form.closest("[aria-busy=true]")) break;
      verdict.show(problem);
      form.classList.toggle("refused", Boolean(problem));
      if (problem) panel.words.askedFor(problem);
      await pause(BETWEEN_CHECKS);
    }
    asking = false;
  }

  if (editor) form.addEventListener("input", checkSoon);
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    panel.take(action(), verdict);
  });
  // Enter in a field is too easy a way to send half a form.
  form.addEventListener("keydown", (event) => {
    if (editor && event.key === "Enter" && event.target.matches("input")) event.preventDefault();
  });

  function mount() {
    panel.words.require(Boolean(offer.needsStory));
    confirm.before(panel.words.element);
    return form;
  }
  return {
    offer,
    editing,
    verdict,
    mount,
    draft: () => (changed() ? action() : undefined),
    recheck: () => changed() && checkSoon(),
  };
}
