import "../page.js";
import { el } from "../lib/dom.js";
import { recent } from "./recent.js";
import { chooseRules } from "../forms/rulesets.js";

document.querySelectorAll("[data-rulesets]").forEach(chooseRules);

const gameForm = document.querySelector("#game-form");

gameForm.addEventListener("change", ({ target }) => {
  const other = gameForm.elements["sides.1"];
  if (target.dataset.bot) other.value ||= "Bot";
  else if (target.name === ":seats" && other.value === "Bot") other.value = "";
});

gameForm.addEventListener("collect", ({ detail: { body } }) => {
  body.judge ||= body.undo === "judge";
  const bot = gameForm.querySelector("[data-bot]:checked")?.dataset.bot;
  if (bot) body.bots = Object.fromEntries((body.sides[1] ?? []).map((_, n) => [`b${n + 1}`, bot]));
});

document.querySelector("#tournament-form").addEventListener("collect", ({ detail: { body } }) => {
  body.tiebreaks ??= [];
});

const visits = recent().map(({ base, title, about, at }) => {
  const when = new Date(at).toLocaleDateString([], { day: "numeric", month: "short" });
  return el("li", {}, el("a", { href: base }, title), el("small", {}, `${about} · ${when}`));
});
document.querySelector("#recent ul").append(...visits);
document.querySelector("#recent").hidden = !visits.length;
