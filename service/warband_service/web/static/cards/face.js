// A plugin's `Face` as a card, in the markup of templates/parts/cards.html.

import { el, svg } from "../lib/dom.js";

export const icon = (name) => svg("svg", { class: "icon", "aria-hidden": true }, svg("use", { href: `#icon-${name}` }));

export function face({ title, icon: name = "card", text, numbers = [], kind, parts = [], spent, flavour }) {
  const part = (role, content) => content?.length > 0 && [el("span", { class: `face-${role}` }, content), " "];
  return el(
    "span",
    { class: `face tone-${name}${spent ? " spent" : ""}` },
    part("art", [icon(name)]),
    part("title", [el("b", {}, title), " ", kind && el("small", {}, kind)]),
    part("text", text),
    part("flavour", flavour),
    part("numbers", numbers.flatMap(([what, value]) => [el("span", {}, what, " ", el("b", {}, String(value))), " "])),
    part("parts", parts.map(face)),
    part("spent", spent),
  );
}
