// A list of any length in a form: see `rows` in parts/fields.html. The fields in its <template> are
// named for their place in one item, such as "points.0", and its rows are made here. A box with
// data-nonzero="weight" is not sent: it switches that field of its row between 0 and 1.

import { decimalOf } from "./decimals.js";
import { unfold } from "../lib/dom.js";
import { keptIn } from "./drafts.js";

const drawnFrom = new WeakMap();

const rowsOf = (list) => Array.from(list.querySelector("[data-items]").children);
const fieldsOf = (row) => Array.from(row.querySelectorAll("input[name]"));
const draftOf = (list) => keptIn(list.form, list.dataset.rows);
const valueAt = (item, path) => item[path] ?? path.split(".").reduce((part, key) => part?.[key], item);
const switchedBy = (box) => box.closest(".line").querySelector(`[data-place="${box.dataset.nonzero}"]`);

function newRow(list, item) {
  const row = list.querySelector("template").content.firstElementChild.cloneNode(true);
  for (const field of fieldsOf(row)) {
    field.dataset.place = field.name;
    field.value = valueAt(item, field.name) ?? field.value;
  }
  for (const box of row.querySelectorAll("[data-nonzero]")) box.checked = decimalOf(switchedBy(box).value) !== 0;
  return row;
}

function renumber(list) {
  rowsOf(list).forEach((row, index) => {
    for (const field of fieldsOf(row)) field.name = `${list.dataset.rows}.${index}.${field.dataset.place}`;
  });
  list.querySelector("[data-add-row]").hidden = rowsOf(list).length >= Number(list.dataset.most);
}

function keep(list) {
  const typed = (row) => Object.fromEntries(fieldsOf(row).map((field) => [field.dataset.place, field.value]));
  draftOf(list).save(rowsOf(list).map(typed));
}

function draw(list, items) {
  list.querySelector("[data-items]").replaceChildren(...items.map((item) => newRow(list, item)));
  renumber(list);
}

// As if they had been typed, so that they are checked and kept.
export function fillRows(list, items) {
  draw(list, items);
  unfold(list);
  for (const field of [list, ...fieldsOf(list)]) field.dispatchEvent(new Event("input", { bubbles: true }));
}

function drawAll() {
  for (const list of document.querySelectorAll("[data-rows]")) {
    if (drawnFrom.get(list) === list.dataset.value) continue;
    drawnFrom.set(list, list.dataset.value);
    const typed = draftOf(list).read();
    if (typed) fillRows(list, typed);
    else draw(list, JSON.parse(list.dataset.value));
  }
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-add-row], [data-remove-row]");
  if (!button) return;
  const list = button.closest("[data-rows]");
  const adding = "addRow" in button.dataset;
  if (adding) list.querySelector("[data-items]").append(newRow(list, {}));
  else button.closest("[data-items] > *").remove();
  renumber(list);
  (adding ? rowsOf(list).at(-1).querySelector("input:not([type=hidden])") : list.querySelector("[data-add-row]")).focus({ preventScroll: !adding });
  list.dispatchEvent(new Event("input", { bubbles: true }));
});

document.addEventListener("input", ({ target }) => {
  const list = target.closest("[data-rows]");
  if (target.dataset.nonzero) {
    switchedBy(target).value = Number(target.checked);
    switchedBy(target).dispatchEvent(new Event("input", { bubbles: true }));
  } else if (list) keep(list);
});

document.addEventListener("reset", ({ target }) => {
  for (const list of target.querySelectorAll("[data-rows]")) setTimeout(() => draw(list, JSON.parse(list.dataset.value)));
});

document.addEventListener("redrawn", drawAll);
drawAll();
