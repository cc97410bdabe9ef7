import "../page.js";
import "./forgetting.js";
import "./presets.js";
import "./waiting.js";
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
