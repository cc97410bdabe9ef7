// Telling the player: a passing word that something was done, and notices that can be dismissed.
// Every <p class="notice"> can be, unless it has data-stays. It comes back if its words change.

import { el } from "./dom.js";
import { draftOf } from "./drafts.js";

const toast = el("p", { class: "toast no-print", role: "status" });
document.body.append(toast);
let fading;

function show(...words) {
  toast.replaceChildren(...words);
  clearTimeout(fading);
  fading = setTimeout(() => toast.replaceChildren(), 4000);
}

export const say = (words) => show(words);

// Beneath what is being said, which stays.
export function sayAside(words) {
  toast.querySelector("[data-aside]")?.remove();
  show(...toast.childNodes, el("span", { "data-aside": "" }, words));
}

export const dismissButton = (onclick) => el("button", { type: "button", class: "dismiss no-print", "aria-label": "Dismiss", onclick });

const dismissal = (notice) => draftOf(["dismissed", notice.textContent]);

function offerDismissal() {
  for (const notice of document.querySelectorAll("main p.notice:not([data-stays])")) {
    notice.classList.toggle("dismissed", Boolean(dismissal(notice).read()));
    if (notice.querySelector(".dismiss")) continue;
    const dismiss = () => {
      dismissal(notice).save(true);
      offerDismissal();
    };
    notice.append(dismissButton(dismiss));
  }
}

offerDismissal();
document.addEventListener("redrawn", offerDismissal);
