// Takes a game or a tournament off this browser's list.

import { el } from "../lib/dom.js";
import { forgetVisit } from "./recent.js";
import "./waiting.js";

const section = document.querySelector("#recent");

for (const row of section.querySelectorAll("li")) {
  const link = row.querySelector("a");
  const forget = () => {
    forgetVisit(link.getAttribute("href"));
    row.remove();
    section.hidden = !section.querySelector("li");
  };
  const ask = `Take “${link.textContent}” off this list? Nothing is deleted, but you will need its address to find it again.`;
  const words = { "aria-label": `Take ${link.textContent} off this list`, "data-ask": ask, "data-yes": "Take it off" };
  row.append(el("button", { type: "button", class: "quiet", onclick: forget, ...words }, "✕"));
}
