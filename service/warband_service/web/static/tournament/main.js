// What a tournament's pages add to plain forms: where the keyboard goes once one is accepted, and a
// round's options.

import "../page.js";
import "./clock.js";
import "./import.js";
import "./keys.js";
import "./last-step.js";
import "./lineups.js";
import "./list.js";
import "./namesakes.js";
import "./news.js";
import "./projector.js";
import "./redraft.js";
import "./results.js";
import "./rows.js";
import "./scores.js";
import { search } from "./search.js";

function accepted({ currentTarget: form }) {
  if (form.dataset.then) return location.assign(form.dataset.then);
  if ("close" in form.dataset) form.closest("details")?.removeAttribute("open");
  if ("again" in form.dataset) form.elements[0].focus();
  // Whoever searched for this row has somebody else in the queue.
  const box = document.querySelector("#search input");
  if (box?.value && (form.closest("li") || "quick" in form.dataset)) {
    box.value = "";
    box.focus();
    search("");
  }
}

// On the form itself: the entry that it makes may redraw it out of the page before its answer comes.
document.addEventListener("submit", ({ target }) => target.addEventListener("done", accepted), true);

// A step taken at the foot of the desk, such as a cut, changes what its head says to do next.
document.addEventListener("submit", ({ target }) => {
  if (!target.closest("#other-steps")) return;
  const nextStep = () => document.querySelector("#next-title")?.textContent;
  const before = nextStep();
  target.addEventListener("settled", ({ detail: done }) => done && nextStep() !== before && scrollTo(0, 0), { once: true });
});

document.addEventListener("collect", ({ target, detail: { body } }) => {
  if (target.id !== "erase") return;
  body.texts = Array.from(target.querySelectorAll("[data-text]:checked"), (box) => box.dataset.text);
});

document.addEventListener("click", ({ target }) => target.closest("[data-print]") && print());

async function offerRoundOptions() {
  const place = document.querySelector("[data-round-options]");
  if (!place) return;
  const { optionsForm } = await import("../forms/rulesets.js");
  if (place.childElementCount) return;
  const { schemas, values } = JSON.parse(place.dataset.roundOptions);
  const pairing = place.closest("form");
  const forms = Object.keys(schemas).map((plugin) => [plugin, optionsForm(pairing, schemas, plugin, values[plugin])]);
  place.append(...forms.map(([, form]) => form.element));
  pairing.addEventListener("collect", ({ detail: { body } }) => {
    const chosen = forms.map(([plugin, form]) => [plugin, { ...values[plugin], ...form.changes() }]);
    body.options = Object.fromEntries(chosen);
  });
}

offerRoundOptions();
document.addEventListener("redrawn", offerRoundOptions);
