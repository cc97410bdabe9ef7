// The games that this browser has opened, and which of them wait for it.

import { turnsOf } from "../game/turns.js";
import { el } from "../lib/dom.js";
import { recent } from "./recent.js";

const EVERY = 20_000;
const list = document.querySelector("#recent ul");

const rows = recent().map(({ base, title, about, seats, at }) => {
  const when = new Date(at).toLocaleDateString([], { day: "numeric", month: "short" });
  const tag = el("span", { class: "tag" });
  const row = el("li", {}, el("span", {}, el("a", { href: base }, title), el("small", {}, `${about} · ${when}`)), tag);
  return { row, tag, game: base.match(/^\/games\/(\w+)$/)?.[1], seats: seats?.split(" ") ?? [] };
});

async function showTurns() {
  const games = rows.filter(({ game }) => game);
  if (!games.length || document.hidden) return;
  const turns = await turnsOf(games.map(({ game }) => game));
  for (const { tag, game, seats } of games.filter(({ game }) => game in turns)) {
    const { due, rematch, over } = turns[game];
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
