// The inputs that a plugin gives with an offer. Each changes its own part of the action, and
// says so with an "input" event.

import { el } from "../../lib/dom.js";
import { picks } from "./picks.js";
import { discs, shapes, tile } from "../table/inputs.js";

const ON_THE_PLAN = { tile, discs, shapes };
const KINDS = { choice, count, picks, ...ON_THE_PLAN };

// Null if these inputs cannot be shown here, so that the schema's form stands in.
export function inputsForm(inputs, suggested) {
  const plan = document.querySelector("svg[data-plan]");
  const showable = ({ type }) => type in KINDS && (plan || !(type in ON_THE_PLAN));
  if (!inputs?.every(showable)) return null;
  const action = structuredClone(suggested);
  const element = el("div", { class: "inputs" });
  const groups = new Map([["", element]]);

  for (const input of inputs) {
    const { path = [], group = "" } = input;
    const set = (value) => {
      if (path.length) path.slice(0, -1).reduce((part, key) => (part[key] ??= {}), action)[path.at(-1)] = value;
      else Object.assign(action, value);
      element.dispatchEvent(new Event("input", { bubbles: true }));
    };
    if (!groups.has(group)) {
      groups.set(group, element.appendChild(el("fieldset", {}, el("legend", {}, group))));
    }
    const value = path.reduce((part, key) => part?.[key], action);
    const field = KINDS[input.type](input, value, set, plan);
    // A refusal of a whole list or plan stays by Confirm, where it is in view.
    if (field.matches(".line")) field.dataset.field = path.join(".");
    groups.get(group).append(field);
  }
  return { element, value: () => action };
}

let choices = 0;

function choice({ label, options, details }, value, set) {
  const name = `choice-${++choices}`;
  const at = options.findIndex(([each]) => JSON.stringify(each) === JSON.stringify(value));
  // An action leaves out what is at its default, which is then the first option.
  const radios = options.map(([each, words], index) => {
    const radio = el("input", { type: "radio", name, checked: index === Math.max(0, at), oninput: () => set(each) });
    const detail = details[index] ? [" ", el("small", {}, details[index])] : null;
    return el("label", { class: "option" }, radio, el("span", {}, words, detail));
  });
  const group = { class: "line", role: "radiogroup", "aria-label": label };
  return el("div", group, el("span", {}, label), el("div", { class: "segments" }, radios));
}

function count({ label, least, most }, value, set) {
  const within = (number) => Math.max(least, Math.min(most, number));
  const input = el("input", { type: "number", min: least, max: most, value: value ?? within(0), "aria-label": label });
  const typed = () => input.valueAsNumber || 0;
  const stepper = (by, sign, words) => {
    const onclick = () => set((input.valueAsNumber = within(typed() + by)));
    return el("button", { type: "button", "aria-label": `${words}: ${label}`, onclick }, sign);
  };
  input.addEventListener("input", () => set(typed()));
  const controls = el("div", { class: "stepper", "data-rapid": true }, stepper(-1, "−", "Fewer"), input, stepper(1, "+", "More"));
  return el("div", { class: "line" }, el("span", {}, label), controls);
}
