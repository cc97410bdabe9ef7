// Telling the story. It is public, so its draft stays with the tab, whichever seat is on show.

import { ask } from "../lib/api.js";
import { inTab } from "../lib/storage.js";
import { sendOnce } from "../forms/submit.js";

const main = document.querySelector("main");
const DRAFT = `story ${location.pathname}`;
const dialog = () => document.querySelector("#telling");
const fields = () => document.querySelector("#telling-form").elements;

function save() {
  const { text, about, by } = fields();
  const draft = { text: text.value, about: about.value, answering: about.checked, by: by.value };
  inTab.set(DRAFT, text.value ? JSON.stringify(draft) : null);
}

// Read afresh from the page, so that no erased word or covered secret lingers here.
function showWhatIsAnswered() {
  if (!dialog()) return;
  const { about } = fields();
  const source = document.querySelector(`[data-tell="${about.value}"][data-words], [data-moment="${about.value}"]`);
  about.parentElement.hidden = !about.value;
  about.nextElementSibling.textContent = `In answer: ${source?.dataset.words ?? "an earlier moment"}`;
}

function open(answered) {
  const { text, about, by } = fields();
  const { moment, past } = dialog().dataset;
  const draft = JSON.parse(inTab.get(DRAFT));
  text.value = draft?.text ?? "";
  about.value = answered || (draft?.answering ? draft.about : moment);
  about.checked = Boolean(about.value && (answered || (draft ? draft.answering : past !== undefined)));
  by.value = draft?.by ?? main.dataset.role;
  if (!by.value) by.selectedIndex = 0;
  showWhatIsAnswered();
  save();
  document.querySelector("#all-news").close();
  dialog().showModal();
}

document.addEventListener("click", ({ target }) => {
  const opener = target.closest("[data-tell]");
  if (opener) open(opener.dataset.tell);
  else if (target.closest("#telling [data-close]")) dialog().close();
});

document.addEventListener("input", ({ target }) => target.closest("#telling") && save());
document.addEventListener("redrawn", showWhatIsAnswered);

document.addEventListener("submit", (event) => {
  if (event.target.id !== "telling-form") return;
  event.preventDefault();
  const { text, about, by } = fields();
  const body = { text: text.value, about: about.checked ? Number(about.value) : undefined };
  sendOnce(event.target, event.submitter, () => ask("POST", `${main.dataset.base}/api/story?as=${by.value}`, body));
});

document.addEventListener("done", ({ target }) => {
  if (target.id !== "telling-form") return;
  inTab.set(DRAFT, null);
  dialog().close();
});
