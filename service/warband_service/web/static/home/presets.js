// Starting a game from a preset: the first game in one tap, the others after asking for names.

import { onDevice } from "../lib/storage.js";
import { keepFromUnderFinger } from "../lib/taps.js";

const NAME = "own-name";
const ownName = () => onDevice.get(NAME) ?? "";

function askForNames(dialog) {
  const form = dialog.querySelector("form");
  const { "-own": own, "-other": other, "-bot": bot, ":seats": seats } = form.elements;
  const nameIn = (field) => field.value.trim() || field.placeholder;
  const allies = form.querySelector("[data-allies]");
  const alliesOf = (whom) => (allies.hidden ? [] : form.elements[`-${whom}-allies`].value.split("\n").filter((name) => name.trim()));
  let preset, way;

  for (const button of document.querySelectorAll("[data-way]")) {
    button.addEventListener("click", () => {
      preset = JSON.parse(button.closest("[data-preset]").dataset.preset);
      way = button.dataset.way;
      dialog.querySelector("h2").textContent = preset.name;
      for (const part of form.querySelectorAll("[data-for]")) part.hidden = !part.dataset.for.includes(way);
      allies.hidden ||= !preset.allies;
      seats.value = way === "friend" ? "first" : "all";
      own.value ||= ownName();
      if (preset.bot) bot.value = preset.bot;
      dialog.showModal();
      keepFromUnderFinger(dialog);
    });
  }
  form.querySelector("[data-close]").addEventListener("click", () => dialog.close());
  // Back must not return to an open dialog.
  addEventListener("pagehide", () => dialog.close());
  form.addEventListener("collect", ({ detail: { body } }) => {
    if (own.value.trim()) onDevice.set(NAME, own.value.trim());
    const opponent = way === "bot" ? bot.selectedOptions[0].text : nameIn(other);
    const sides = [[nameIn(own), ...alliesOf("own")], [opponent, ...alliesOf("other")]];
    Object.assign(body, { rules: preset.rules, options: preset.options, undo: preset.undo, sides });
    if (way === "bot") Object.assign(body, { bots: { b1: bot.value }, clock: null });
  });
}

document.querySelectorAll("#starting").forEach(askForNames);
document.querySelector("#first-game")?.addEventListener("collect", ({ detail: { body } }) => {
  if (ownName()) body.sides[0] = [ownName()];
});
