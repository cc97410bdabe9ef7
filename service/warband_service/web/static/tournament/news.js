// Tells a player of a new table or a changed round, wherever they have scrolled and on any page.

import { el } from "../lib/dom.js";
import { dismissButton } from "../lib/notices.js";

const source = () => document.querySelector("[data-news]")?.dataset;
const lines = () => JSON.parse(source()?.news ?? "[]");
const flash = el("div", { id: "flash", class: "no-print", role: "status" });
const clear = () => flash.replaceChildren();
let known = lines();

// The top of their own page says the same.
function clearIfSeen() {
  if (document.querySelector("#news")?.getBoundingClientRect().top >= 0) clear();
}

function announce() {
  const fresh = lines().find((line) => !known.includes(line));
  known = lines();
  if (fresh) flash.replaceChildren(el("a", { href: `${source().home}#news` }, fresh), dismissButton(clear));
  else if (!known.includes(flash.firstChild?.textContent)) clear();
  // A redraw is followed by a scroll that keeps the reader's place.
  requestAnimationFrame(clearIfSeen);
}

if (source()) {
  document.body.append(flash);
  document.addEventListener("redrawn", announce);
  addEventListener("scroll", clearIfSeen, { passive: true });
}
