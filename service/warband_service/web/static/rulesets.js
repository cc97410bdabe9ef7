// The fields that choose a game's rules, options and packs.

import { el } from "./dom.js";
import { schemaForm } from "./schema-form.js";

// Only what was changed is sent, so that a tournament's own defaults hold.
export function optionsForm(schemas, plugin, values) {
  const form = schemaForm(schemas[plugin], values);
  const before = form.value();
  const changed = ([name, value]) => JSON.stringify(value) !== JSON.stringify(before[name]);
  return {
    element: el("fieldset", {}, el("legend", {}, plugin.replaceAll("-", " ")), form.element),
    changes: () => Object.fromEntries(Object.entries(form.value()).filter(changed)),
  };
}

export function chooseRules(fieldset) {
  const schemas = JSON.parse(fieldset.dataset.schemas);
  const forms = {};
  const rules = () => {
    const stages = JSON.parse(fieldset.querySelector(":scope > label > :checked").value);
    const house = fieldset.querySelectorAll("[data-house-rule]:checked");
    return stages.length ? [...stages, ...Array.from(house, (box) => box.dataset.houseRule)] : [];
  };
  const withOptions = () => rules().filter((plugin) => plugin in schemas);

  function show() {
    const elements = withOptions().map((p) => (forms[p] ??= optionsForm(schemas, p, {})).element);
    fieldset.querySelector("[data-options]").replaceChildren(...elements);
    fieldset.querySelector("[data-with-rules]").hidden = !rules().length;
  }

  fieldset.addEventListener("change", ({ target }) => target.closest("[data-options]") || show());
  fieldset.form.addEventListener("collect", ({ detail: { body, waits } }) => {
    if (!rules().length) return;
    body.rules = rules();
    body.options = Object.fromEntries(withOptions().map((p) => [p, forms[p].changes()]));
    const texts = Array.from(fieldset.querySelector("[data-packs]").files, (file) => file.text());
    waits.push(Promise.all(texts).then((packs) => (body.packs = packs)));
  });
  show();
}
