// The games and tournaments that this browser has opened, and which of them wait for it.

import { turnsOf } from "../game/turns.js";
import { el } from "../lib/dom.js";
import { recent } from "./recent.js";

const EVERY = 20_000;
const list = document.querySelector("#recent ul");

const rows = recent().map(({ base, title, about, seats, at }) => {
  const today = new Date(at).toDateString() === new Date().toDateString();
  const when = new Date(at).toLocaleString([], today ? { timeStyle: "short" } : { day: "numeric", month: "short" });
  const [tag, told] = [el("span", { class: "tag" }), el("span", {}, about)];
  const row = el("li", {}, el("span", {}, el("a", { href: base }, title), el("small", {}, told, ` · ${when}`)), tag);
  const [, kind, id] = base.split("/");
  return { row, tag, told, kind, id, seats: seats?.split(" ") ?? [] };
});

async function showTurns() {
  if (document.hidden) return;
  const idsOf = (wanted) => rows.filter(({ kind }) => kind === wanted).map(({ id }) => id);
  const turns = await turnsOf(idsOf("games"), idsOf("tournaments"));
  for (const { tag, told, id, seats } of rows.filter(({ id }) => id in turns)) {
    const { due, rematch, over, about } = turns[id];
    told.textContent = about;
    const [mine, again] = [due, rematch].map((wanted) => wanted.some((seat) => seats.includes(seat)));
    tag.textContent = mine ? "Your turn" : again ? "Rematch?" : over ? "Over" : "";
    tag.classList.toggle("due", mine || again);
  }
  const count = list.querySelectorAll(".due").length;
  document.querySelector("#waiting").textContent = count ? `${count} waiting for you` : "";
}

list.append(...rows.map(({ row }) => row));
document.querySelector("#recent").hidden = !rows.length;
// Sorted only as the page opens: later, a row must not move under a finger.
showTurns().then(() => list.prepend(...list.querySelectorAll("li:has(.due)")));
setInterval(showTurns, EVERY);
document.addEventListener("visibilitychange", showTurns);
