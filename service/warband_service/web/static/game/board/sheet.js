// A piece in full, over the page: what its numbers mean, and every card that it holds.

import { face, icon } from "../../cards/face.js";
import { el } from "../../lib/dom.js";

const content = el("div", { class: "piece-about", tabindex: 0, role: "group", "aria-labelledby": "piece-name" });
const heading = el("h2", { id: "piece-name" });
const close = el("button", { type: "button", class: "quiet", onclick: () => sheet.close() }, "Close");
const sheet = el("dialog", { "aria-labelledby": "piece-name" }, el("header", {}, heading, close), content);
let shown = null;

function draw(about) {
  shown = about;
  const piece = JSON.parse(about);
  const counter = ({ name, value, most, icon: picture, detail }) =>
    el("li", {}, el("b", {}, picture && icon(picture), ` ${name} ${value}${most == null ? "" : `/${most}`}`), " ", detail);
  sheet.className = `piece-sheet side-${piece.side ?? "none"}`;
  heading.replaceChildren(piece.icon ? icon(piece.icon) : "", " ", piece.title, piece.spent && ` (${piece.spent.toLowerCase()})`);
  content.replaceChildren(
    el("ul", {}, piece.counters.map(counter)),
    piece.cards.length ? el("div", { class: "faces" }, piece.cards.map(face)) : el("p", {}, piece.notes.join(" · ")),
  );
}

export function readPiece({ dataset }) {
  draw(dataset.about);
  document.body.append(sheet);
  sheet.showModal();
}

// Its children fill it, so only the backdrop is the dialog itself.
sheet.addEventListener("click", ({ target }) => target === sheet && sheet.close());
sheet.addEventListener("close", () => sheet.open || sheet.remove());

// It shows no more than the board does, which may now be another seat's.
document.addEventListener("redrawn", () => {
  if (!sheet.open) return;
  const { id } = JSON.parse(shown);
  const now = Array.from(document.querySelectorAll("[data-about][data-piece]")).find(({ dataset }) => dataset.piece === id);
  if (!now) sheet.close();
  else if (now.dataset.about !== shown) draw(now.dataset.about);
});
