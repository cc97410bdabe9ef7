// What a seat may do now: one-tap buttons, a tree of taps, and forms.

import { el } from "../../lib/dom.js";
import { button, labelButton, offerForm, verdictLine, wordsFields } from "./form.js";
import { offerSteps, watchBoard } from "./steps.js";

// After an action the old offers go, and the keyboard's place with them.
let hadFocus = false;

const same = (one, other) => JSON.stringify(one) === JSON.stringify(other);

// What an offer has become now that somebody else has acted, if it is still to be had.
function successor(offer, before, now) {
  const alike = (each) =>
    each.action.type === offer.action.type &&
    Boolean(each.form) === Boolean(offer.form) &&
    same(each.steps, offer.steps);
  const heirs = now.filter(alike);
  const isNew = (each) => before.every((old) => old.label !== each.label);
  return (
    heirs.find((each) => same(each, offer)) ??
    heirs.find((each) => same(each.action, offer.action) || each.label === offer.label) ??
    (offer.form && heirs.find(isNew))
  );
}

// It serves one seat until that seat acts, and keeps what was entered while others do.
export function offerPanel(container, { act, check }) {
  const root = el("div", { class: "offers", role: "group", "aria-label": "Your choices", tabindex: -1 });
  const words = wordsFields();
  const verdict = verdictLine();
  let all = [];
  let forms = [];
  let steps = null;
  let opened = null;

  // Once an action is accepted these offers stay spent, so a second tap does nothing.
  async function take(action, line) {
    if (root.ariaBusy === "true") return;
    root.ariaBusy = "true";
    hadFocus = root.contains(document.activeElement);
    const problem = await act(action, words.value());
    if (!problem) return;
    root.ariaBusy = null;
    hadFocus = false;
    // Its form may have been made anew meanwhile.
    (line.element.isConnected ? line : (opened?.verdict ?? verdict)).show(problem);
    words.askedFor(problem)?.focus();
  }

  const panel = { take, words, check: (action) => check(action, words.value()), open, formOf };

  function offerRow(offer) {
    const tap = () => (offer.needsStory ? open(offer, false) : take(offer.action, verdict));
    const change = { class: "quiet", "aria-label": `Change… ${offer.label}` };
    return el(
      "div",
      { class: "offer" },
      labelButton(offer.label, tap),
      offer.form && button("Change…", () => open(offer, true), change),
    );
  }

  // What was typed in a form is still there if the player looks back and returns.
  function formOf(offer, editing) {
    const known = forms.findLast((form) => form.editing === editing && same(form.offer, offer));
    const form = known ?? offerForm(offer, panel, editing);
    forms = [...forms.filter((other) => other !== form), form];
    return form;
  }

  function open(offer, editing) {
    opened = formOf(offer, editing);
    draw();
    root.focus({ preventScroll: true });
    root.scrollIntoView({ block: "nearest" });
  }

  function close() {
    opened = null;
    draw();
    root.focus({ preventScroll: true });
  }

  function draw() {
    if (opened) {
      root.replaceChildren(el("div", { class: "trail" }, button("← Back", close, { class: "quiet" })), opened.mount());
      return watchBoard(container, null);
    }
    const list = el("div", { class: "offer-list" }, all.filter((offer) => !offer.steps).map(offerRow));
    root.replaceChildren(...[steps?.element, list, verdict.element].filter(Boolean));
    words.home = root;
    words.goHome();
    steps?.show();
    watchBoard(container, steps);
  }

  function show({ offers, with_narration }) {
    const before = all;
    all = [...offers, ...with_narration.map((offer) => ({ ...offer, needsStory: true }))];
    const heirs = new Map();
    for (const form of forms) {
      const offer = successor(form.offer, before, all);
      if (offer) heirs.set(form, same(offer, form.offer) ? form : offerForm(offer, panel, form.editing, form.draft()));
    }
    forms = [...heirs.values()];
    const untouched = opened && heirs.get(opened) === opened && root.isConnected;
    opened = heirs.get(opened) ?? null;
    const stepped = all.filter((offer) => offer.steps);
    steps = stepped.length ? offerSteps(stepped, panel, steps?.path()) : null;
    verdict.show(null);
    if (!untouched) mount();
    forms.forEach((form) => form.recheck());
  }

  function mount() {
    const focused = document.activeElement;
    hadFocus ||= container.contains(focused);
    container.replaceChildren(...(all.length ? [root] : []));
    draw();
    if (hadFocus && all.length) (root.contains(focused) ? focused : root).focus({ preventScroll: true });
    hadFocus = false;
  }

  return { show };
}
