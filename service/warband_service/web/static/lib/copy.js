// A button that copies, and says so.
//
//   data-copy                copies the data-select field beside it
//   data-copy="/games/…"     copies that address, in full

import { el } from "./dom.js";
import { say } from "./notices.js";

// navigator.clipboard needs https, and a hall's wifi has none.
function copied(text) {
  const focused = document.activeElement;
  const field = document.body.appendChild(el("textarea", { class: "clipboard", readonly: true }, text));
  field.focus({ preventScroll: true });
  field.setSelectionRange(0, text.length);
  const done = document.execCommand("copy");
  field.remove();
  focused.focus({ preventScroll: true });
  return done;
}

document.addEventListener("click", (event) => {
  const button = event.target.closest("[data-copy]");
  if (!button) return;
  event.preventDefault();
  const address = button.dataset.copy;
  const text = address ? new URL(address, location.href).href : button.parentElement.querySelector("[data-select]").value;
  if (copied(text)) say("Copied. Paste it where you like.");
  else prompt("This browser will not copy for you. Copy it from here:", text);
});

document.addEventListener("focusin", ({ target }) => target.matches?.("[data-select]") && target.select());
