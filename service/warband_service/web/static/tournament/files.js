// Sending a sign-up sheet, which is previewed first.

import { ask } from "../lib/api.js";
import { el } from "../lib/dom.js";
import { showProblem } from "../forms/refusals.js";

const count = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;
const bullets = (lines) => el("ul", {}, lines.map((line) => el("li", {}, line)));

function refusal({ detail }) {
  const [why, ...rows] = detail.split(/ (?=Row \d+: )/);
  return [el("div", { class: "problem" }, why, bullets(rows), "Put that right, then choose the file again.")];
}

function preview({ players, already_entered: known, warnings }) {
  const cells = (tag, texts) => el("tr", {}, texts.map((text) => el(tag, {}, text ?? "")));
  const table = el(
    "table",
    { class: "data" },
    el("thead", {}, cells("th", ["Name", "Club", "Faction"])),
    el("tbody", {}, players.map(({ name, club, faction }) => cells("td", [name, club, faction]))),
  );
  const remarks = warnings.map(({ row, detail }) => (row ? `Row ${row}: ${detail}` : detail));
  return [
    el("p", {}, `${count(players.length, "new player")}${known ? `; ${known} already entered` : ""}.`),
    remarks.length && el("div", { class: "notice warn" }, bullets(remarks)),
    players.length && el("div", { class: "scroll", tabindex: 0, role: "group", "aria-label": "Preview" }, table),
    players.length && el("button", { class: "primary" }, `Enter ${count(players.length, "player")}`),
  ].filter(Boolean);
}

async function showPreview(target) {
  const { form, files: [file] } = target;
  const place = form.querySelector("[data-preview]");
  place.replaceChildren();
  showProblem(form, null);
  if (!file) return;
  const { answer, problem } = await ask("POST", `${form.dataset.api.split(" ")[1]}&check=true`, file);
  if (target.files[0] !== file) return;
  // Otherwise choosing the mended file, under the same name, would be no change.
  if (problem) target.value = "";
  place.replaceChildren(...(problem ? refusal(problem) : preview(answer)));
}

document.addEventListener("change", ({ target }) => target.form?.id === "import" && showPreview(target));
// On slow wifi a file can be chosen before this script arrives.
document.querySelectorAll("#import [type=file]").forEach(showPreview);

document.addEventListener("reset", ({ target }) => target.querySelector("[data-preview]")?.replaceChildren());
