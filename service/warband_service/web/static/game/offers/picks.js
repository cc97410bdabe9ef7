// A list that is built by picking, under running totals. Only the host says what is too much.

import { face } from "../../cards/face.js";
import { el } from "../../lib/dom.js";
import { draftOf } from "../../lib/drafts.js";
import { inWords, schemaForm } from "../../forms/schema.js";

const keyOf = (value) => JSON.stringify(value);

export function picks(input, given, set) {
  let chosen = [...(given ?? [])];
  const items = new Map();
  const groups = new Map();
  const rows = new Map();
  const updates = [];
  const shelves = el("div", { class: "shelves" });
  const limits = new Map(input.meters);
  const isGroup = (name) => input.items.some((item) => item.group === name);
  const total = (name) => chosen.reduce((sum, value) => sum + (items.get(keyOf(value))?.amounts[name] ?? 0), 0);

  const isFree = (start) => !total(start[input.own_group]);
  const inventor = input.own && inventing(input, addOwn, () => input.own.examples?.find(isFree));

  function change(list) {
    chosen = list;
    inventor?.close();
    updates.forEach((update) => update());
    set(chosen);
  }

  function meter(name) {
    const limit = limits.get(name);
    const element = el("b");
    updates.push(() => {
      const over = limit != null && total(name) > limit;
      element.textContent = `${total(name)}${limit == null ? "" : `/${limit}`}${over ? " ✗" : ""}`;
      element.classList.toggle("over", over);
    });
    return element;
  }

  function shelf(group) {
    if (!groups.has(group)) {
      const legend = el("legend", {}, group || input.label, limits.has(group) && [" ", meter(group)]);
      groups.set(group, el("div", { class: "faces" }));
      shelves[isGroup(group) ? "append" : "prepend"](el("fieldset", {}, legend, groups.get(group)));
    }
    return groups.get(group);
  }

  function shelve(item, isOwn) {
    const key = keyOf(item.value);
    if (items.has(key)) return;
    items.set(key, item);
    const last = () => chosen.map(keyOf).lastIndexOf(key);
    const tap = (words, sign, onclick) =>
      el("button", { type: "button", "aria-label": `${words} ${item.label}`, onclick }, sign);
    const more = tap("Add", "+", () => change([...chosen, item.value]));
    const fewer = tap("Remove", "−", () => {
      change(chosen.filter((_, index) => index !== last()));
      if (last() < 0) more.focus();
    });
    const held = el("b");
    const amounts = Object.entries(item.amounts).filter(([name, amount]) => amount && name !== item.group);
    const card = face(item.face ?? { title: item.label, text: item.detail, flavour: item.flavour, numbers: amounts });
    const row = el("div", { class: "pick" }, card, el("div", { class: "stepper", "data-rapid": true }, fewer, held, more));
    if (isOwn && inventor) {
      const onclick = () => {
        change(chosen.filter((value) => keyOf(value) !== key));
        items.delete(key);
        row.remove();
        inventor.edit(item.value);
      };
      row.append(el("button", { type: "button", class: "quiet", "aria-label": `Change ${item.label}`, onclick }, "Change"));
    }
    updates.push(() => {
      const copies = chosen.filter((value) => keyOf(value) === key).length;
      held.textContent = copies;
      fewer.disabled = !copies;
      row.classList.toggle("held", copies > 0);
    });
    rows.set(key, row);
    shelf(item.group).append(row);
  }

  function shelveOwn(value) {
    const named = String(value[input.own_group] ?? "");
    const group = [...groups.keys()].find((each) => each.toLowerCase() === named.toLowerCase()) ?? named;
    const amounts = Object.entries(input.own_amounts).map(([name, field]) => [name, value[field] ?? 0]);
    const label = typeof value === "object" ? Object.values(value).find((v) => typeof v === "string") : value;
    const flavour = value[Object.keys(input.own?.properties ?? {}).find((name) => input.own.properties[name]["x-words"] === "prose")];
    const shown = [input.own_group, ...Object.values(input.own_amounts)];
    const about = (name) => input.own?.properties?.[name] ?? {};
    // A number that was asked for because of another field says something even at 0, as a reach does.
    const does = Object.entries(typeof value === "object" ? value : {})
      .filter(([name, each]) => (each || about(name)["x-unless"]) && !shown.includes(name) && typeof each !== "object" && each !== label && each !== flavour)
      .map(([name, each]) => `${about(name).title ?? inWords(name)}${each === true ? "" : `: ${each}`}.`);
    shelve({ value, label, group, detail: does.join(" "), flavour, amounts: { [group]: 1, ...Object.fromEntries(amounts) } }, true);
  }

  const names = el("small", { class: "names" });
  updates.push(() => {
    names.textContent = chosen.map((value) => items.get(keyOf(value)).label).join(", ") || "Nothing yet";
  });
  const totals = [...limits.keys()].filter((name) => !isGroup(name));
  const meters = el(
    "div",
    { class: "meters" },
    el("div", { role: "status" }, totals.map((name) => el("span", {}, el("small", {}, name), " ", meter(name))), names),
    el("button", { type: "button", class: "quiet", onclick: () => change([]) }, "Clear"),
  );
  input.items.forEach((item) => shelve(item, false));
  chosen.forEach(shelveOwn);
  updates.forEach((update) => update());

  function addOwn(value) {
    shelveOwn(value);
    change([...chosen, value]);
    return rows.get(keyOf(value));
  }
  return el("div", { class: "picks" }, meters, inventor?.element, shelves);
}

// `suggest` gives what an empty form starts from.
function inventing({ own, own_label }, add, suggest) {
  const draft = draftOf(["own", own_label]);
  const slot = el("div");
  let form;
  function fill(value = draft.read() ?? suggest()) {
    form = schemaForm(own, value);
    slot.replaceChildren(form.element);
  }
  const oninput = () => draft.save(form.value());
  // Disabled while it is folded away, so that its empty fields hold nothing up.
  const fields = el("fieldset", { disabled: true, "aria-label": own_label, oninput }, slot);
  const ontoggle = () => (fields.disabled = !details.open);
  const summary = el("summary", { onclick: () => details.open || fill() }, own_label);
  const details = el("details", { ontoggle, open: Boolean(draft.read()) }, summary, fields);
  function onclick() {
    if (!Array.from(fields.elements).every((field) => field.reportValidity())) return;
    const row = add(form.value());
    draft.clear();
    summary.focus({ preventScroll: true });
    row.scrollIntoView({ block: "center" });
  }
  function edit(value) {
    draft.save(value);
    fill(value);
    details.open = true;
    summary.focus({ preventScroll: true });
    fields.scrollIntoView({ block: "center" });
  }
  fill();
  fields.append(el("button", { type: "button", class: "primary", onclick }, "Add it"));
  return { element: details, edit, close: () => (details.open = false) };
}
