// Many offers as a few taps, here or on the board, that end in the outcome and Confirm.

import { cited } from "../../lib/cited.js";
import { el } from "../../lib/dom.js";
import { isOnBoard, markBoard, spotOf } from "../board/taps.js";
import { button, choiceButton, dimmed } from "./choices.js";
import { choicesAfter, endOf, onwards, sorted } from "./tree.js";

// A ready-made list is complete as it is. With other inputs, the suggestion is only where to start.
const isEdited = (offer) => Boolean(offer?.opens_form || offer?.inputs?.some(({ type }) => type !== "picks"));

// `retraced` is the path() of the offers before these, followed as far as it still leads.
export function offerSteps({ offers, hand, prompt }, panel, retraced = []) {
  const element = el("div", { class: "steps", role: "group", "aria-label": "Step by step", tabindex: -1 });
  const levels = [{ choices: sorted(offers, hand) }];
  let picked = null;
  let drawn = null;
  const unpick = button("", back, { hidden: true, "data-back": true });

  function enter(node) {
    picked = node.offer ? node : null;
    if (!picked) levels.push(node);
  }

  function choose(level, ...nodes) {
    levels.length = level + 1;
    nodes.forEach(enter);
    showAndFocus();
  }

  function back() {
    if (levels.length > 1) levels.pop();
    picked = null;
    showAndFocus();
  }

  function showAndFocus() {
    const wasEditing = element.querySelector(".editing");
    show();
    const chosen = element.querySelector("[aria-pressed=true]");
    (chosen ?? element).focus({ preventScroll: true });
    if (!element.querySelector(".editing")) uncover(chosen);
    else if (!wasEditing) element.scrollIntoView({ block: element.offsetHeight > innerHeight / 2 ? "start" : "nearest" });
    panel.keep();
  }

  // The page moves only if Confirm would hide what was chosen, or the story that it needs.
  function uncover(chosen) {
    const needed = element.querySelector(".words :required") ?? chosen;
    if (!needed) return;
    const hidden = needed.getBoundingClientRect().bottom - element.querySelector(".confirm").getBoundingClientRect().top;
    if (hidden > 0) scrollBy(0, hidden + 4);
  }

  const taken = () => levels.flatMap(onwards).flatMap((node) => node.step ?? []);

  function trail(choices, beside) {
    const steps = taken();
    const onBoard = choices.some(({ step, whyNot }) => !whyNot && isOnBoard(spotOf(step)));
    const hint = steps.at(-1)?.detail || (levels.length === 1 && prompt) || (onBoard ? "Choose here or on the board" : "");
    const way = steps.slice(steps.length > 3 ? -2 : 0).map((step) => step.label.replace(/ \([^()]*\)$/, "")).join(" › ");
    return el(
      "div",
      { class: "trail" },
      levels.length > 1 && button("←", back, { class: "quiet", "aria-label": "← Back", "data-back": true }),
      el("p", {}, way && el("b", {}, way), " ", hint && el("small", {}, cited(hint))),
      beside,
    );
  }

  // The same elements while the level lasts, so that a hand stays scrolled as it was.
  function drawLevel(choices) {
    const level = levels.length - 1;
    const items = new Map(
      choices.map((node) => [node, node.whyNot ? dimmed(node.step, node.whyNot) : choiceButton(node.step, () => choose(level, node))]),
    );
    const those = (areCards) => choices.filter(({ step }) => Boolean(step.face) === areCards).map((node) => items.get(node));
    const cards = el("div", { class: "hand", role: "group", "aria-label": "Cards" }, those(true));
    const short = choices.every(({ step }) => step.label.length < 3);
    // A row that scrolls needs something in it that takes the focus.
    if (!cards.querySelector("button")) cards.tabIndex = 0;
    // A word or two beside a hand of cards go above it, where they are in view.
    const plain = those(false);
    const brief = plain.length < Math.min(3, choices.length) && plain.every((item) => item.textContent.length <= 8);
    const others = el("div", { class: short ? "choices short" : "choices" }, brief ? [] : plain);
    element.replaceChildren(trail(choices, brief && plain), cards, others);
    // A hand whose first cards cannot be played starts at one that can.
    const playable = cards.querySelector("button.playing-card");
    if (playable) cards.scrollLeft = playable.getBoundingClientRect().right - cards.getBoundingClientRect().right + 3;
    return { level: levels.at(-1), items };
  }

  function show() {
    const { choices } = endOf(levels.at(-1));
    // The only way to finish is chosen already, as is the first of several ways to start a form.
    const open = choicesAfter(levels.at(-1));
    const given = (choices.length === 1 ? open[0]?.offer : open.every((node) => isEdited(node.offer))) ? open[0] : null;
    picked ??= given;
    if (drawn?.level !== levels.at(-1)) drawn = drawLevel(choices);
    for (const [node, item] of drawn.items) if (node.offer) item.setAttribute("aria-pressed", node === picked);
    // Back puts a first choice down again. Later ones have the trail's button.
    if (picked && picked !== given && levels.length === 1) element.querySelector(".trail").after(unpick);
    else unpick.remove();
    const offer = picked?.offer;
    element.querySelector(":scope > form")?.remove();
    if (offer) element.append(panel.formOf(offer, isEdited(offer)).mount());
    else panel.words.goHome();
    markBoard();
  }

  // What may be tapped on the board. A piece of an earlier step changes that choice, and a cell
  // that only one of the present choices leads to takes both steps at once.
  function taps() {
    const found = new Map();
    const last = levels.length - 1;
    const ahead = choicesAfter(levels[last]).flatMap((node) => choicesAfter(node).map((next) => [node, next]));
    for (const [node, next] of ahead.filter(([, { step }]) => step.cell)) {
      const spot = spotOf(next.step);
      found.set(spot, found.has(spot) ? null : { lit: "ahead", choose: () => choose(last, node, next) });
    }
    levels.forEach((level, index) => {
      for (const node of choicesAfter(level)) {
        found.set(spotOf(node.step), { lit: index === last && "now", choose: () => choose(index, node) });
      }
    });
    return found;
  }

  const chosenSteps = () => [...taken(), ...(picked ? [picked.step] : [])];
  const path = () => (levels.length > 1 || picked ? chosenSteps().map(({ label, piece }) => ({ label, piece })) : []);

  // A step that was a choice may now be the only one, so steps are matched by their depth.
  const isRetraced = ({ label, piece }, depth) => label === retraced[depth]?.label && piece === retraced[depth].piece;
  while (!picked && taken().every(isRetraced)) {
    const node = choicesAfter(levels.at(-1)).find(({ step }) => isRetraced(step, taken().length));
    if (!node) break;
    enter(node);
  }
  return { element, show, taps, chosen: () => chosenSteps().map(spotOf), path };
}
