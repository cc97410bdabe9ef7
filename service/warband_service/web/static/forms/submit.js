// Sends any form, or submit button, that has data-api="METHOD /path". A refused form stays as it
// was typed and says why.
//
//   name="a.b.0"   sets that place in the JSON body; an empty field is left out
//   name=":x"      fills {x} in the path            name="-x"    is never sent
//   name="@file"   is the whole body                name="@key"  is the host key
//   name="nonce"   is fresh random text, for a tournament's draws
//   data-json      the value is JSON                data-lines   a list, one item a line
//   data-null      empty means null                 data-keep    (form) is not reset afterwards
//   data-decimal   a number, with . or ,            data-done    (form) is said once it is accepted
//   data-times     multiplies a decimal, as 60 does minutes
//
// The form hears "collect" (detail: {body, waits}) before it is sent, "done" (detail: the
// answer) after, and "settled" (detail: whether it was accepted) once it can be sent again. An
// answer with `go` leads to that page, for which this tab keeps the button's data-carry.

import { ask } from "../lib/api.js";
import { randomHex } from "../lib/dom.js";
import { catchUpTo, refresh } from "../lib/live.js";
import { say } from "../lib/notices.js";
import { inTab } from "../lib/storage.js";
import { decimalOf } from "./decimals.js";
import { draftOfForm } from "./drafts.js";
import { showProblem } from "./refusals.js";

const scaled = (number, times) => (times ? Math.round(number * times * 1000) / 1000 : number);

function valueOf(control) {
  const { type, value, dataset } = control;
  if (control.name === "nonce") return randomHex();
  if (type === "checkbox") return control.checked;
  if (value === "") return "null" in dataset ? null : undefined;
  if ("decimal" in dataset) return value.trim() ? scaled(decimalOf(value), dataset.times) : undefined;
  if ("json" in dataset) return JSON.parse(value);
  if ("lines" in dataset) return value.split("\n").filter((line) => line.trim());
  if (type === "datetime-local") return new Date(value).toISOString();
  return type === "number" ? Number(value) : value;
}

function put(body, [key, ...rest], value) {
  if (rest.length) put((body[key] ??= /^\d+$/.test(rest[0]) ? [] : {}), rest, value);
  else body[key] = value;
}

// A list's empty fields leave no holes.
const packed = (body) => JSON.parse(JSON.stringify(body, (_, v) => (Array.isArray(v) ? v.flat(0) : v)));

function collect(form, submitter, path) {
  const request = { path, body: {} };
  for (const control of form.elements) {
    const { name, type } = control;
    const passedOver = type === "submit" ? control !== submitter : type === "radio" && !control.checked;
    if (!name || name.startsWith("-") || control.matches(":disabled") || passedOver) continue;
    if (name === "@file") request.file = control.files[0];
    else if (name === "@key") request.hostKey = control.value.trim();
    else if (name.startsWith(":")) {
      request.path = request.path.replace(`{${name.slice(1)}}`, encodeURIComponent(control.value));
    } else if (valueOf(control) !== undefined) put(request.body, name.split("."), valueOf(control));
  }
  return { ...request, body: packed(request.body) };
}

async function send(form, submitter, api) {
  const [method, address] = api.split(" ");
  const { path, body, file, hostKey } = collect(form, submitter, address);
  const waits = [];
  form.dispatchEvent(new CustomEvent("collect", { bubbles: true, detail: { body, waits } }));
  await Promise.all(waits);
  return ask(method, path, file ?? body, { hostKey });
}

function lineage(element) {
  return element ? [element, ...lineage(element.parentElement)] : [];
}

const OUTRUN = { code: "outrun", detail: "Not saved: somebody else changed this a moment before. Check what stands now." };
const main = document.querySelector("main");
const catchUp = () => main.dataset.stream && refresh();

// Sends a form once, however often it is pressed: it is busy until the page shows what came of it.
// `request` gives {answer} or {problem}.
export async function sendOnce(form, submitter, request) {
  if (form.ariaBusy === "true") return;
  form.ariaBusy = "true";
  // A redraw may take the form out of the page before its answer comes.
  const homes = lineage(form);
  const home = () => homes.find((element) => element.isConnected);
  const draft = draftOfForm(form);
  const { done } = form.dataset;
  const { receipt, seq } = main.dataset;
  const { answer, problem } = await request().catch((error) => ({ problem: error.cause ?? { detail: error.message } }));
  if (problem) {
    // The page was drawn before a reason became needed, so asking for one would not help.
    const outrun = problem.code === "reason-required" && !form.elements.reason;
    if (problem.status === 409 || outrun) await catchUp();
    showProblem(home(), outrun ? OUTRUN : problem);
  } else {
    showProblem(form, null);
    if (answer.go || !("keep" in form.dataset)) draft.clear();
    if (answer.go && submitter?.dataset.carry) inTab.set(`carried ${answer.go}`, submitter.dataset.carry);
    if (answer.go) return location.assign(answer.go);
    if (!("keep" in form.dataset)) form.reset();
    // The same receipt: nothing was written.
    if (done) say(receipt && answer.receipt === receipt ? "Nothing changed: it was like that already." : done);
    form.dispatchEvent(new CustomEvent("done", { bubbles: true, detail: { ...answer, submitter } }));
    await (main.dataset.stream && answer.seq > Number(seq) ? catchUpTo(answer.seq) : catchUp());
  }
  form.ariaBusy = null;
  form.dispatchEvent(new CustomEvent("settled", { detail: !problem }));
}

document.addEventListener("submit", (event) => {
  const { target: form, submitter } = event;
  const api = submitter?.dataset.api ?? form.dataset.api;
  if (!api) return;
  event.preventDefault();
  sendOnce(form, submitter, () => send(form, submitter, api));
});

// Back may bring a page out of the browser's cache, with the form that led away still busy.
addEventListener("pageshow", ({ persisted }) => {
  if (persisted) document.querySelectorAll("form[aria-busy]").forEach((form) => (form.ariaBusy = null));
});
