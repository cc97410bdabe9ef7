import "./page.js";
import { el } from "./dom.js";
import { recent } from "./recent.js";
import { chooseRules } from "./rulesets.js";

document.querySelectorAll("[data-rulesets]").forEach(chooseRules);

document.querySelector("#game-form").addEventListener("collect", ({ detail: { body } }) => {
  body.judge ||= body.undo === "judge";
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
