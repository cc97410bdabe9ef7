// A plugin's `Face` as a card, in the markup of templates/parts/cards.html.

import { el } from "../lib/dom.js";

const SVG = "http://www.w3.org/2000/svg";

export function icon(name) {
  const picture = document.createElementNS(SVG, "svg");
  picture.setAttribute("class", "icon");
  picture.setAttribute("aria-hidden", "true");
  picture.appendChild(document.createElementNS(SVG, "use")).setAttribute("href", `#icon-${name}`);
  return picture;
}

export function face({ title, icon: name = "card", text, numbers = [], kind, parts = [], spent }) {
  const part = (role, content) => content?.length > 0 && [el("span", { class: `face-${role}` }, content), " "];
  return el(
    "span",
    { class: `face tone-${name}${spent ? " spent" : ""}` },
    part("art", [icon(name)]),
    part("title", [el("b", {}, title), " ", kind && el("small", {}, kind)]),
    part("text", text),
    part("numbers", numbers.flatMap(([what, value]) => [el("span", {}, what, " ", el("b", {}, String(value))), " "])),
    part("parts", parts.map(face)),
    part("spent", spent),
  );
}
