// Copies a ready-made scoring into the fields of "My own", to be changed there.

import { fillRows } from "./rows.js";

document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-adapt]");
  if (!button) return;
  const { margins, ...points } = JSON.parse(button.dataset.adapt);
  const own = button.form.querySelector("[name='-scoring'][value=own]");
  own.click();
  own.focus();
  for (const [name, value] of Object.entries(points)) {
    const field = button.form.elements[`scoring.${name}`];
    field.value = name === "bye" && value === points.win ? "" : value;
    field.dispatchEvent(new Event("input", { bubbles: true }));
  }
  fillRows(button.form.querySelector("[data-rows='scoring.margins']"), margins);
});
