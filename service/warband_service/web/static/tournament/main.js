// What a tournament's pages add to plain forms: a word when one is accepted, searching as you
// type, results by keyboard, and a round's options.

import "../page.js";
import "./clock.js";
import "./files.js";
import { el } from "../lib/dom.js";
import { refresh } from "../lib/live.js";

const toast = el("p", { class: "toast no-print", role: "status" });
document.body.append(toast);
let fading;

function accepted({ currentTarget: form }) {
  const { done, then } = form.dataset;
  if (then) return location.assign(then);
  toast.textContent = done ?? "";
  clearTimeout(fading);
  fading = setTimeout(() => toast.replaceChildren(), 4000);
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

function search(words) {
  const address = new URL(location.href);
  address.searchParams.delete("page");
  words ? address.searchParams.set("q", words) : address.searchParams.delete("q");
  history.replaceState(null, "", address);
  return refresh();
}

let typing;
document.addEventListener("input", ({ target }) => {
  if (!target.closest("#search")) return;
  clearTimeout(typing);
  typing = setTimeout(() => search(target.value), 150);
});

// Enter goes to the one row that was found.
document.addEventListener("submit", async (event) => {
  if (event.target.id !== "search") return;
  event.preventDefault();
  clearTimeout(typing);
  await search(event.target.elements.q.value);
  const rows = event.target.closest(".card").querySelectorAll("li[id], tr[id]");
  if (rows.length !== 1) return;
  const controls = ["[type=number]", "button", "a"].map((kind) => rows[0].querySelector(kind));
  controls.find(Boolean)?.focus();
});

// Left to itself, Enter would press the first button and give the first player the win.
document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  if (key !== "Enter" || !target.matches("[data-quick] input")) return;
  event.preventDefault();
  const scores = [...target.form.querySelectorAll("input")];
  const [first, second, draw] = target.form.querySelectorAll("button");
  const empty = scores.find((score) => score.value === "");
  const lead = scores[0].valueAsNumber - scores[1].valueAsNumber;
  if (empty) empty.focus();
  else if (lead === 0) draw.focus();
  else (lead > 0 ? first : second).click();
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
  const forms = Object.keys(schemas).map((plugin) => [plugin, optionsForm(schemas, plugin, values[plugin])]);
  place.append(...forms.map(([, form]) => form.element));
  place.closest("form").addEventListener("collect", ({ detail: { body } }) => {
    const chosen = forms.map(([plugin, form]) => [plugin, { ...values[plugin], ...form.changes() }]);
    body.options = Object.fromEntries(chosen);
  });
}

offerRoundOptions();
document.addEventListener("board-drawn", offerRoundOptions);
