// Says what drafting again did, since the same pairs look as if nothing had happened.

import { say } from "../lib/notices.js";

document.addEventListener("collect", ({ target: form }) => {
  if (!form.dataset.drafted) return;
  const before = new Set(JSON.parse(form.dataset.drafted).map(String));
  const tell = ({ detail: { tables } }) => {
    const changed = tables.filter(({ players }) => !before.has(String(players))).length;
    const news = changed === 1 ? "1 pair is new" : `${changed} pairs are new`;
    say(`Drafted again: ${changed ? news : "the pairs are the same"}.`);
  };
  form.addEventListener("done", tell);
  form.addEventListener("settled", () => form.removeEventListener("done", tell), { once: true });
});
