// What a seat may do now: one-tap buttons and cards, a tree of taps, and forms.

import { showProblem } from "../../forms/refusals.js";
import { el } from "../../lib/dom.js";
import { draftOf } from "../../lib/drafts.js";
import { watchBoard } from "../board/taps.js";
import { button, choiceButton, promptWords } from "./choices.js";
import { offerForm, wordsFields } from "./form.js";
import { ownWords } from "./own-words.js";
import { offerSteps } from "./steps.js";

// After an action the old offers go, and the keyboard's place with them.
let hadFocus = false;

const same = (one, other) => JSON.stringify(one) === JSON.stringify(other);

// What an offer has become now that somebody else has acted, if it is still to be had.
// `before` are the labels that stood beside it.
function successor(offer, before, now) {
  const way = ({ steps = [] }) => steps.map(({ label, piece }) => [label, piece]);
  const alike = (each) =>
    each.action.type === offer.action.type && Boolean(each.form) === Boolean(offer.form) && same(way(each), way(offer));
  const heirs = now.filter(alike);
  return (
    heirs.find((each) => same(each.action, offer.action) && each.label === offer.label) ??
    heirs.find((each) => same(each.action, offer.action) || each.label === offer.label) ??
    (offer.form && heirs.find((each) => !before.includes(each.label)))
  );
}

// It serves one seat until that seat acts, and keeps what was entered while others do. That is
// stored under the number of the seat's actions, so it is there again after a reload or an undo.
// `start` gives what is chosen and typed already where nothing is stored.
export function offerPanel(container, { act, check, start }) {
  const root = el("div", { class: "offers", role: "group", "aria-label": "Your choices", tabindex: -1, oninput: keep });
  const words = wordsFields();
  const unfolded = new Set();
  const own = ownWords();
  let all = [];
  let forms = [];
  let steps = null;
  let opened = null;
  let prompt = "";
  let taken = null;
  let stored = null;

  // Once an action is accepted these offers stay spent, so a second tap does nothing.
  async function take(action, refuse) {
    if (root.getAttribute("aria-busy")) return;
    root.setAttribute("aria-busy", "true");
    hadFocus = root.contains(document.activeElement);
    const problem = await act(action, words.value());
    if (!problem) return;
    root.removeAttribute("aria-busy");
    hadFocus = false;
    refuse(problem);
  }

  const refuse = (problem, place) => showProblem(root, problem && words.about(problem), { place });
  const panel = { take, refuse, words, own, check: (action) => check(action, words.value()), open, formOf, keep };

  const work = () => ({
    forms: forms.map((form) => ({ offer: form.offer, editing: form.editing, draft: form.draft(), open: form === opened })),
    labels: all.map((offer) => offer.label),
    path: steps?.path(),
  });

  function keep() {
    const now = work();
    const written = Object.values({ ...words.value(), ...own.value() }).some(Boolean);
    const entered = now.forms.filter((form) => form.draft || (written && form.open));
    if (!written && !entered.length) return stored.clear();
    const brief = ({ label, action, steps, form }) => ({ label, action, steps, form: Boolean(form) });
    stored.save({ ...now, forms: entered.map((form) => ({ ...form, offer: brief(form.offer) })), words: words.value(), own: own.value() });
  }

  function offerRow(offer) {
    const row = el("div", { class: "offer" });
    const send = () => take(own.addedTo(offer.action, offer), (problem) => refuse(problem, row.isConnected ? row : root));
    const tap = offer.opens_form || offer.needsStory ? () => open(offer, Boolean(offer.opens_form)) : send;
    const change = { class: "quiet", "aria-label": `Change… ${offer.label}` };
    row.append(choiceButton(offer, tap), offer.form && !offer.opens_form ? button("Change…", () => open(offer, true), change) : "");
    return row;
  }

  function folded(title, rows) {
    const ontoggle = ({ target }) => unfolded[target.open ? "add" : "delete"](title);
    const list = el("div", { class: "choices" }, rows);
    return el("details", { class: "offer-group", open: unfolded.has(title), ontoggle }, el("summary", {}, title), list);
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
    redraw();
    root.scrollIntoView({ block: root.offsetHeight > innerHeight / 2 ? "start" : "nearest" });
  }

  function close() {
    opened = null;
    redraw();
  }

  function redraw() {
    draw();
    root.focus({ preventScroll: true });
    keep();
  }

  function draw() {
    if (opened) {
      root.replaceChildren(el("div", { class: "trail" }, button("← Back", close, { class: "quiet", "data-back": true })), opened.mount());
      return watchBoard(container, null);
    }
    // Inventing comes first, or it would lie a long way down, below all that is ready-made.
    const invents = (offer) => Boolean(offer.inputs?.some((input) => input.own));
    const listed = (group) => all.filter((offer) => !offer.steps && offer.group === group).sort((one, other) => invents(other) - invents(one));
    const rows = (group) => listed(group).map(offerRow);
    const naming = own.fieldsOf(listed(undefined).filter((offer) => !offer.opens_form));
    const groups = new Set(all.flatMap((offer) => (!offer.steps && offer.group) || []));
    const list = el("div", { class: "offer-list" }, rows(undefined), [...groups].map((group) => folded(group, rows(group))));
    root.replaceChildren(steps?.element ?? el("p", { class: "prompt" }, prompt ? promptWords(prompt) : null), ...naming, list);
    words.home = root;
    words.goHome();
    steps?.show();
    watchBoard(container, steps);
  }

  function show(answer) {
    let earlier = work();
    let wanted;
    if (taken !== answer.taken) {
      taken = answer.taken;
      stored = draftOf(["offers", taken]);
      earlier = stored.read() ?? { forms: [], ...start(taken) };
      wanted = answer.offers.find((offer) => same(offer.action, earlier.action));
      forms = [];
      words.set(earlier.words);
      own.set(earlier.own);
    }
    prompt = answer.prompt;
    all = [...answer.offers, ...answer.with_narration.map((offer) => ({ ...offer, needsStory: true }))];
    const wasOpen = opened;
    opened = null;
    forms = earlier.forms.flatMap(({ offer: old, editing, draft, open }, index) => {
      const offer = successor(old, earlier.labels, all);
      if (!offer) return [];
      const form = same(offer, forms[index]?.offer) ? forms[index] : offerForm(offer, panel, editing, draft);
      if (open) opened = form;
      return form;
    });
    if (wanted?.steps) earlier.path = [...wanted.steps, { label: wanted.label }];
    else if (wanted) opened = formOf(wanted, Boolean(wanted.opens_form));
    const stepped = all.filter((offer) => offer.steps);
    const hasSteps = stepped.length || answer.hand.length;
    steps = hasSteps ? offerSteps({ offers: stepped, hand: answer.hand, prompt }, panel, earlier.path) : null;
    if (!(opened && opened === wasOpen && root.isConnected)) mount();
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
