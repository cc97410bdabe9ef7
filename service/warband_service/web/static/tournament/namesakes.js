// Asks before a second player of one name is entered, since that is usually one person twice.
// A form's data-namesakes is the address of the players as they are now.

import { ask } from "../lib/api.js";
import { askFirst } from "../lib/ask-first.js";

const alike = new Intl.Collator("en", { sensitivity: "base", ignorePunctuation: true });

async function checkName(form, name) {
  const { answer, problem } = await ask("GET", form.dataset.namesakes);
  if (problem) throw new Error(problem.detail, { cause: problem });
  const namesake = answer.players.find((player) => alike.compare(player.name, name) === 0);
  if (!namesake) return;
  const known = `${namesake.name}${namesake.club ? ` of ${namesake.club}` : ""} is already entered.`;
  const advice = `${known} ${form.dataset.ifSame}`;
  if (!(await askFirst(`Is this a different ${namesake.name}? ${advice}`, "Yes, somebody else"))) throw new Error(advice);
}

document.addEventListener("collect", ({ target: form, detail: { body, waits } }) => {
  if (form.dataset.namesakes) waits.push(checkName(form, body.name).then(() => body.partner && checkName(form, body.partner)));
});
