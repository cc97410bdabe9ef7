// Draws how the host reads a sign-up sheet, with a control for each guess. import.js hears them.

import { el } from "../lib/dom.js";

const VERDICTS = { new: ["new", "good"], changed: ["changed", "warn"], unchanged: ["unchanged", ""], "left-out": ["left out", ""] };
// These are about the sheet, though they name a row.
const OF_THE_SHEET = ["other-tabs", "no-headings", "not-utf-8", "guessed-column", "half-names", "no-teams", "filled-down"];

const count = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;
const letters = (column) => (column ? letters(Math.floor((column - 1) / 26)) + String.fromCharCode(65 + ((column - 1) % 26)) : "");

function select(label, choice, of, options, chosen) {
  const option = ([value, text]) => el("option", { value, selected: String(value) === String(chosen) }, text);
  const control = el("select", { "data-choice": choice, "data-of": of }, options.map(option));
  return el("label", { class: "field", id: `import-${choice}-${of}`.replaceAll(" ", "-") }, el("span", {}, label), control);
}

function guesses({ tabs, tab, top, header, columns, roles }) {
  const rows = Object.entries(top).map(([row, start]) => [row, `Row ${row}: ${start}`]);
  const named = ({ number, heading, sample }) => [number, `${letters(number)}: ${[heading, sample].filter(Boolean).join(" – ")}`];
  const options = [[0, "None"], ...columns.map(named)];
  // Only our own exports have ids.
  const offered = roles.filter(({ role, column }) => role !== "player" || column);
  const read = offered.filter(({ column }) => column).map(({ label }) => label);
  const controls = offered.map(({ role, label, column }) => select(label, "role", role, options, column ?? 0));
  return [
    tabs.length > 1 && el("div", { class: "guesses", id: "import-tabs" }, select("Tab", "tab", "", tabs.map((name) => [name, name]), tab)),
    el(
      "details",
      { id: "import-columns" },
      el("summary", {}, `Change the columns (${read.join(", ") || "none"})`),
      el("div", { class: "guesses" }, select("Headings", "header", "", [[0, "None"], ...rows], header), controls),
    ),
  ];
}

function cell(row, part) {
  const before = row.verdict === "changed" && row.was[part] !== row[part] && row.was[part];
  return [row[part] ?? "", before ? el("small", {}, ` was ${before}`) : ""];
}

function whoIsIt(row, { player, name, club }) {
  const options = [[player, `${name}${club ? ` (${club})` : ""}, already entered`], ["new", "Somebody new"]];
  return select(`Who is row ${row.row}?`, "same", row.row, options, row.was?.player ?? "new");
}

function line(row, { warnings, errors }, perhaps) {
  const [verdict, tone] = errors.length ? ["error", "bad"] : VERDICTS[row.verdict];
  const taken = row.verdict !== "left-out" || errors.length > 0;
  const box = el("input", { type: "checkbox", checked: taken, "data-choice": "tick", "data-of": row.row });
  const remark = (kind) => ({ code, detail }) => el("p", { class: kind, "data-code": code }, detail);
  return el(
    "li",
    { id: `import-row-${row.row}`, "data-verdict": errors.length ? "error" : row.verdict },
    el(
      "label",
      { "data-rapid": true },
      box,
      el("small", { class: "row-number" }, el("span", { class: "unseen" }, "Row "), row.row),
      el("b", {}, row.name ? cell(row, "name") : "No name"),
      el("span", { class: "details" }, ["team", "club", "faction"].filter((part) => part in row).map((part) => el("span", {}, cell(row, part)))),
      el("span", { class: `tag ${tone}` }, verdict),
    ),
    errors.map(remark("remark bad")),
    warnings.map(remark("remark")),
    taken && perhaps && whoIsIt(row, perhaps),
  );
}

function byRow(problems) {
  const found = {};
  for (const problem of problems) (found[problem.row] ??= []).push(problem);
  return found;
}

function ending({ rows, errors, refusal }, remarked) {
  const total = (verdict) => rows.filter((row) => row.verdict === verdict).length;
  const [fresh, changed, leftOut] = [total("new"), total("changed"), total("left-out") - errors.length];
  const sums = [[fresh, "new"], [changed, "changed"], [total("unchanged"), "unchanged"], [leftOut, "left out"], [remarked, "with a warning"]];
  const faulty = errors.slice(0, 10).map(({ row }) => row).join(", ") + (errors.length > 10 ? " …" : "");
  const hindrance = errors.length ? `Untick row${errors.length > 1 ? "s" : ""} ${faulty}, or correct the sheet and choose it again.` : refusal;
  const enter = `Enter ${count(fresh, "player")}${changed ? ` and update ${changed}` : ""}`;
  const act = fresh ? enter : changed ? `Update ${count(changed, "player")}` : "Nothing to import";
  return el(
    "div",
    { class: "ending" },
    el(
      "div",
      { role: "status" },
      el("p", {}, sums.filter(([number]) => number).map((sum) => sum.join(" ")).join(" · ")),
      hindrance && el("p", { class: "remark bad" }, hindrance),
    ),
    el("button", { class: "primary", disabled: Boolean(hindrance) || !(fresh || changed) }, act),
  );
}

export function preview({ title, answer, doubts }) {
  const listed = new Set(answer.rows.map(({ row }) => row));
  const general = ({ row, code }) => OF_THE_SHEET.includes(code) || !listed.has(row);
  const notices = answer.warnings.filter(general).map(({ code, detail }) => el("li", { "data-code": code }, detail));
  const [warnings, errors] = [answer.warnings.filter((each) => !general(each)), answer.errors].map(byRow);
  const lines = answer.rows.map((row) => line(row, { warnings: warnings[row.row] ?? [], errors: errors[row.row] ?? [] }, doubts[row.row]));
  return el(
    "div",
    { class: "stack", "data-no-draft": true },
    el("div", { class: "heading" }, el("h3", {}, title), el("button", { type: "reset", class: "quiet" }, "Cancel")),
    guesses(answer),
    notices.length > 0 && el("div", { class: "notice warn" }, el("ul", {}, notices)),
    el("ul", { class: "sign-ups", "aria-label": "Rows to import" }, lines),
    ending(answer, Object.keys(warnings).length),
  );
}
