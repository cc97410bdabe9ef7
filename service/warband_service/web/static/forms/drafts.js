// Every form that is sent to the host keeps what was entered in it until it is accepted or reset.
// Never kept: keys, hidden fields, files, and whatever has data-no-draft on it or round it.

import { unfold } from "../lib/dom.js";
import { currentRole, draftOf } from "../lib/drafts.js";

const FORMS = "form:is([data-api], [data-list], [data-import], :has([data-api]))";
const FIELDS = "select, textarea, input:not([type=password], [type=hidden], [type=file], [readonly])";

const isKept = (control) => control.matches(FIELDS) && control.form?.matches(FORMS) && !control.closest("[data-no-draft]");
const isTick = (control) => control.type === "checkbox";

export function draftOfForm(form) {
  const { api, list } = form.dataset;
  const button = form.querySelector("button:not([type=button])");
  return draftOf([form.closest("[id]")?.id, api ?? list, button?.value]);
}

// One value in a form's draft. With this a script keeps a part whose fields come and go.
export function keptIn(form, key) {
  const draft = draftOfForm(form);
  return { read: () => draft.read()?.[key], save: (value) => draft.save({ ...draft.read(), [key]: value }) };
}

// A field that a script made may have no name, and is then known by its words.
function keyOf(control) {
  if (control.name) return isTick(control) ? `${control.name} ${control.value}` : control.name;
  return control.closest("label")?.textContent ?? control.ariaLabel;
}

let restoring = false;

function save({ target: control }) {
  if (restoring || !isKept(control)) return;
  keptIn(control.form, keyOf(control)).save(isTick(control) ? control.checked : control.value);
}

// Gives whether that changed it.
function fill(control, value) {
  if (control.type === "radio") return control.value === value && !control.checked && (control.checked = true);
  if (control.options && !Array.from(control.options).some((option) => option.value === value)) return false;
  const property = isTick(control) ? "checked" : "value";
  if (control[property] === value) return false;
  control[property] = value;
  return true;
}

let seen = new WeakSet();
let role = currentRole();

function restore() {
  restoring = true;
  if (role !== currentRole()) {
    role = currentRole();
    seen = new WeakSet();
    document.querySelectorAll(FORMS).forEach((form) => form.reset());
  }
  for (const form of document.querySelectorAll(FORMS)) {
    const fresh = Array.from(form.querySelectorAll(FIELDS)).filter((control) => !seen.has(control));
    const values = fresh.length && draftOfForm(form).read();
    for (const control of fresh) {
      seen.add(control);
      const value = values && control.isConnected && isKept(control) ? values[keyOf(control)] : undefined;
      if (value === undefined || !fill(control, value)) continue;
      unfold(control);
      for (const type of ["input", "change"]) control.dispatchEvent(new Event(type, { bubbles: true }));
    }
  }
  restoring = false;
}

document.addEventListener("input", save);
document.addEventListener("reset", ({ target: form }) => restoring || draftOfForm(form).clear());
// Once the page's own script has run, so that it hears the fields change.
document.addEventListener("DOMContentLoaded", () => {
  new MutationObserver(restore).observe(document.body, { subtree: true, childList: true, attributeFilter: ["data-role"] });
  restore();
});
