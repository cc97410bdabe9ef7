// One thing to choose, as a button or a card; or dimmed, with the reason why it cannot be.

import { face } from "../../cards/face.js";
import { cited } from "../../lib/cited.js";
import { el } from "../../lib/dom.js";

export const button = (content, onclick, attributes = {}) =>
  el("button", { type: "button", onclick, ...attributes }, content);

// What is being decided. A short first sentence is its heading.
export function promptWords(prompt) {
  const [, head, rest = prompt] = prompt.match(/^([^.(]{1,30})\. (.+)$/) ?? [];
  return [head && el("b", {}, head), " ", el("small", {}, cited(rest))];
}

// What follows a colon or a long first clause is set lighter, and closing brackets small, beneath.
function words(label, detail) {
  const [, main = label, aside] = label.match(/^(.*\S) \(([^()]*[a-z][^()]*)\)$/) ?? [];
  const [, head = main, rest] = main.match(/^(.*?: |.{30,}?, )(.*)$/) ?? [];
  const small = [aside, detail].filter(Boolean).flatMap((line) => [" ", el("small", {}, line)]);
  return el("span", {}, head, rest && el("span", { class: "rest" }, rest), small);
}

// `choice` is an offer or a step. A screen reader hears its label before its card.
export function choiceButton({ label, detail, face: card }, onclick, attributes = {}) {
  if (!card) return button(words(label, detail), onclick, attributes);
  const name = label !== card.title && el("span", { class: "unseen" }, words(label), " ");
  return button([name, face(card), detail && el("small", {}, detail)], onclick, { class: "playing-card", ...attributes });
}

// No button, so that the rule in it can be a link.
export function dimmed({ label, detail, face: card }, whyNot) {
  if (!card) return el("div", { class: "unplayable" }, words(label, detail), el("small", {}, cited(whyNot)));
  const drawn = face({ ...card, spent: whyNot });
  drawn.lastElementChild.replaceChildren(...cited(whyNot));
  return el("div", { class: "playing-card unplayable" }, drawn);
}
