// Sends any form, or submit button, that has data-api="METHOD /path". A refused form stays as it
// was typed and says why.
//
//   name="a.b.0"   sets that place in the JSON body; an empty field is left out
//   name=":x"      fills {x} in the path            name="-x"    is never sent
//   name="@file"   is the whole body                name="@key"  is the host key
//   data-json      the value is JSON                data-lines   a list, one item a line
//   data-null      empty means null                 data-keep    (form) is not reset afterwards
//
// The form hears "collect" (detail: {body, waits}) before it is sent, and "done" (detail: the
// answer) after. An answer with `go` leads to that page.

import { ask } from "../lib/api.js";
import { el } from "../lib/dom.js";

export function showProblem(container, problem) {
  container.querySelector(":scope > .problem")?.remove();
  if (problem) container.append(el("p", { class: "problem", role: "alert" }, problem.detail));
}

function valueOf(control) {
  const { type, value, dataset } = control;
  if (type === "checkbox") return control.checked;
  if (value === "") return "null" in dataset ? null : undefined;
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
    if (!name || name.startsWith("-") || control.disabled || passedOver) continue;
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
  const { answer, problem } = await ask(method, path, file ?? body, { hostKey });
  showProblem(form, problem);
  if (problem) return form.querySelector(":scope > .problem").scrollIntoView({ block: "nearest" });
  if (answer.go) return location.assign(answer.go);
  if (!("keep" in form.dataset)) form.reset();
  form.dispatchEvent(new CustomEvent("done", { bubbles: true, detail: { ...answer, submitter } }));
}

document.addEventListener("submit", async (event) => {
  const { target: form, submitter } = event;
  const api = submitter?.dataset.api ?? form.dataset.api;
  if (!api) return;
  event.preventDefault();
  if (form.ariaBusy === "true") return;
  form.ariaBusy = "true";
  try {
    await send(form, submitter, api);
  } catch (error) {
    showProblem(form, { detail: error.message });
  } finally {
    form.ariaBusy = null;
  }
});

document.addEventListener("focusin", ({ target }) => target.matches?.("[data-select]") && target.select());

// navigator.clipboard needs https.
document.addEventListener("click", ({ target }) => {
  if (!target.matches("[data-copy]")) return;
  target.parentElement.querySelector("[data-select]").select();
  if (document.execCommand("copy")) target.firstChild.nodeValue = "Copied";
});
