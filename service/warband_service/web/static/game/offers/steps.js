// Many offers as a few taps, here or on the board, that end in the outcome and Confirm.

import { el } from "../../lib/dom.js";
import { button, labelButton } from "./form.js";

// A node is {step, offer} at a leaf, and otherwise {step, choices}.
function sorted(offers, depth = 0) {
  const groups = new Map();
  offers.forEach((offer, index) => {
    // One whose steps are used up, but not told apart, is known by its label.
    const step = offer.steps[depth];
    const key = step ? JSON.stringify([step.label, step.piece]) : index;
    if (!groups.has(key)) groups.set(key, { step: step ?? { label: offer.label }, members: [] });
    groups.get(key).members.push(offer);
  });
  return Array.from(groups.values(), ({ step, members }) =>
    members.length === 1 && members[0].steps.length <= depth + 1
      ? { step, offer: members[0] }
      : { step, choices: sorted(members, depth + 1) },
  );
}

// A node, and those after it that leave no choice.
const onwards = (node) => (node.choices?.length === 1 ? [node, ...onwards(node.choices[0])] : [node]);
const endOf = (node) => onwards(node).at(-1);

// `retraced` is the path() of the offers before these, followed as far as it still leads.
export function offerSteps(offers, panel, retraced = []) {
  const element = el("div", { class: "steps", role: "group", "aria-label": "Step by step", tabindex: -1 });
  const levels = [{ choices: sorted(offers) }];
  let picked = null;

  function enter(node) {
    picked = endOf(node).offer ? node : null;
    if (!picked) levels.push(node);
  }

  function choose(level, node) {
    levels.length = level + 1;
    enter(node);
    showAndFocus();
  }

  function back() {
    levels.pop();
    picked = null;
    showAndFocus();
  }

  function showAndFocus() {
    show();
    (element.querySelector("[aria-pressed=true]") ?? element).focus({ preventScroll: true });
    (element.querySelector("form") ?? element).scrollIntoView({ block: "nearest" });
  }

  const taken = () => levels.flatMap(onwards).flatMap((node) => node.step ?? []);

  function show() {
    const { choices = [], offer: only } = endOf(levels.at(-1));
    // Suggestions that differ only in where a form starts: the first is open already.
    if (choices.length && choices.every((node) => node.offer?.inputs)) picked ??= choices[0];
    const leaf = only ? endOf(levels.at(-1)) : picked && endOf(picked);
    const choice = (node) =>
      labelButton(node.step.label, () => choose(levels.length - 1, node), {
        "aria-pressed": endOf(node).offer ? String(node === picked) : null,
      });
    const trail = taken().map((step) => step.label.replace(/ \([^()]*\)$/, "")).join(" › ");
    const onBoard = choices.some((node) => pieces(node.step.piece).length);
    element.replaceChildren(
      el(
        "div",
        { class: "trail" },
        levels.length > 1 && button("← Back", back, { class: "quiet" }),
        el("p", {}, trail && el("b", {}, trail), " ", !leaf && el("small", {}, onBoard ? "Choose here or on the board" : "Choose one")),
      ),
      el("div", { class: "choices" }, choices.map(choice)),
    );
    if (leaf) element.append(panel.formOf(leaf.offer, Boolean(leaf.offer.inputs)).mount());
    else panel.words.goHome();
    markBoard();
  }

  // The pieces that may be tapped now. One of an earlier step changes that choice.
  function taps() {
    const found = new Map();
    levels.forEach((level, index) => {
      for (const node of endOf(level).choices ?? []) {
        if (node.step.piece) found.set(node.step.piece, () => choose(index, node));
      }
    });
    return found;
  }

  const chosen = () => [...taken(), ...(picked ? onwards(picked).map((node) => node.step) : [])];
  const named = new Set(offers.flatMap((offer) => offer.steps.map((step) => step.piece)));
  const path = () => (levels.length > 1 || picked ? chosen() : []);

  // A step that was a choice may now be the only one, so steps are matched by their depth.
  const isRetraced = ({ label, piece }, depth) => label === retraced[depth]?.label && piece === retraced[depth].piece;
  while (!picked && taken().every(isRetraced)) {
    const node = endOf(levels.at(-1)).choices?.find(({ step }) => isRetraced(step, taken().length));
    if (!node) break;
    enter(node);
  }
  return { element, show, taps, chosen, named, path };
}

// The board

const pieces = (id) =>
  Array.from(document.querySelectorAll("button[data-piece]")).filter((piece) => piece.dataset.piece === id);

let watched = null;
const emptied = new MutationObserver(markBoard);

export function watchBoard(container, steps) {
  watched = steps;
  emptied.observe(container, { childList: true });
  markBoard();
}

function markBoard() {
  const steps = watched?.element.isConnected ? watched : null;
  const taps = steps?.taps();
  const chosen = steps?.chosen().map((step) => step.piece);
  let needsBoard = false;
  for (const piece of document.querySelectorAll("button[data-piece]")) {
    const id = piece.dataset.piece;
    piece.disabled = !taps?.has(id);
    piece.toggleAttribute("data-chosen", chosen?.includes(id) ?? false);
    needsBoard ||= steps?.named.has(id);
  }
  // On a phone the steps then stay under the thumb while the board scrolls.
  steps?.element.classList.toggle("docked", Boolean(needsBoard));
}

document.addEventListener("board-drawn", markBoard);
document.addEventListener("click", ({ target }) => {
  const id = target.closest("button[data-piece]")?.dataset.piece;
  if (id !== undefined) watched?.taps().get(id)?.();
});
