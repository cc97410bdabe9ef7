// Asks before something that is hard to take back.
//
//   data-ask="Question? What follows."   on a button or link, or on a form for its submit buttons
//   data-yes="Do it"                     the answer that goes ahead; otherwise the button's own words

import { el } from "./dom.js";
import { keepFromUnderFinger } from "./taps.js";

// Gives whether the player agreed. The question is withdrawn once a redraw makes `stillStands` false.
export function askFirst(question, yes, stillStands = () => true) {
  const [, title = question, more] = question.match(/^(.*?\?) (.+)$/s) ?? [];
  return new Promise((resolve) => {
    function answer(agreed) {
      document.removeEventListener("redrawn", reconsider);
      dialog.close();
      dialog.remove();
      resolve(agreed);
    }
    const reconsider = () => stillStands() || answer(false);
    const dialog = el(
      "dialog",
      { role: "alertdialog", "aria-labelledby": "asked", "aria-describedby": more && "asked-more", onclose: () => answer(false) },
      el("h2", { id: "asked" }, title),
      more && el("p", { id: "asked-more" }, more),
      el(
        "div",
        { class: "buttons" },
        el("button", { type: "button", autofocus: true, onclick: () => answer(false) }, "Cancel"),
        el("button", { type: "button", class: "primary", onclick: () => answer(true) }, yes),
      ),
    );
    document.addEventListener("redrawn", reconsider);
    document.body.append(dialog);
    dialog.showModal();
    keepFromUnderFinger(dialog);
  });
}

function askedBy(control) {
  if (control.dataset.ask) return control.dataset;
  return control.type === "submit" && control.form?.dataset.ask ? control.form.dataset : null;
}

let agreedTo = null;

// Enter in a field clicks its form's button too.
async function intercept(event) {
  const control = event.target.closest?.("button, a");
  const { ask, yes } = (control && askedBy(control)) ?? {};
  if (!ask || control === agreedTo) return;
  event.preventDefault();
  event.stopPropagation();
  if (control.type === "submit" && control.form?.reportValidity() === false) return;
  const stillStands = () => control.isConnected && askedBy(control)?.ask === ask;
  if (!(await askFirst(ask, yes ?? control.textContent.trim(), stillStands))) return;
  agreedTo = control;
  control.click();
  agreedTo = null;
}

addEventListener("click", intercept, true);
