// What a seat may do now: one-tap buttons, a tree of taps, and forms.

import { el } from "./dom.js";
import { button, labelButton, offerForm, verdictLine, wordsFields } from "./offer-form.js";
import { offerSteps, watchBoard } from "./offer-steps.js";

// After an action the old offers go, and the keyboard's place with them.
let hadFocus = false;

export function showOffers(container, { offers, with_narration }, { act, check }) {
  const all = [...offers, ...with_narration.map((offer) => ({ ...offer, needsStory: true }))];
  const root = el("div", { class: "offers", role: "group", "aria-label": "Your choices", tabindex: -1 });
  const words = wordsFields();

  // Once an action is accepted these offers stay spent, so a second tap does nothing.
  async function take(action, verdict) {
    if (root.ariaBusy === "true") return;
    root.ariaBusy = "true";
    hadFocus = root.contains(document.activeElement);
    const problem = await act(action, words.value());
    if (!problem) return;
    root.ariaBusy = null;
    hadFocus = false;
    verdict.show(problem);
    words.askedFor(problem)?.focus();
  }

  const desk = { take, words, check: (action) => check(action, words.value()), open };
  const stepped = all.filter((offer) => offer.steps);
  const steps = stepped.length ? offerSteps(stepped, desk) : null;
  const verdict = verdictLine();
  const list = el("div", { class: "offer-list" }, all.filter((offer) => !offer.steps).map(offerRow));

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
  const forms = new Map();

  function open(offer, editing) {
    const key = `${all.indexOf(offer)} ${editing}`;
    if (!forms.has(key)) forms.set(key, offerForm(offer, desk, editing));
    const back = button("← Back", () => {
      showAll();
      root.focus({ preventScroll: true });
    }, { class: "quiet" });
    root.replaceChildren(el("div", { class: "trail" }, back), forms.get(key).mount());
    root.focus({ preventScroll: true });
    root.scrollIntoView({ block: "nearest" });
    watchBoard(container, null);
  }

  function showAll() {
    words.require(false);
    root.replaceChildren(...[steps?.element, list, verdict.element].filter(Boolean));
    words.home = root;
    words.goHome();
    steps?.show();
    watchBoard(container, steps);
  }

  hadFocus ||= container.contains(document.activeElement);
  container.replaceChildren(...(all.length ? [root] : []));
  showAll();
  if (hadFocus && all.length) root.focus({ preventScroll: true });
  hadFocus = false;
}
