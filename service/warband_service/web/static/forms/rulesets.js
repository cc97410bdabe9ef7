// The fields that choose a game's rules, options and packs.

import { el } from "../lib/dom.js";
import { keptIn } from "./drafts.js";
import { schemaForm } from "./schema.js";

// Only what was changed is sent, so that a tournament's own defaults hold. It will stand in the
// form `within`, and `entered` is what an earlier one had changed.
export function optionsForm(within, schemas, plugin, values, entered) {
  const kept = keptIn(within, `options of ${plugin}`);
  const before = schemaForm(schemas[plugin], values).value();
  const form = schemaForm(schemas[plugin], { ...values, ...(entered ?? kept.read()) });
  const changed = ([name, value]) => JSON.stringify(value) !== JSON.stringify(before[name]);
  const changes = () => Object.fromEntries(Object.entries(form.value()).filter(changed));
  const keeping = { "data-no-draft": true, oninput: () => kept.save(changes()) };
  return { element: el("fieldset", keeping, el("legend", {}, plugin.replaceAll("-", " ")), form.element), changes };
}

// As JSON: a schema that offers only the scenarios, and the like, that these rules bring.
function narrowed(schema, rules) {
  return JSON.stringify(schema, (_, part) => {
    const by = part?.["x-ids-by"];
    if (!by) return part;
    const ids = part.enum.filter((id) => rules.some((plugin) => by[plugin]?.includes(id)));
    return { ...part, enum: ids.length ? ids : undefined };
  });
}

export function chooseRules(fieldset) {
  const schemas = JSON.parse(fieldset.dataset.schemas);
  const defaults = JSON.parse(fieldset.dataset.defaults);
  const boxes = Array.from(fieldset.querySelectorAll("[data-house-rule]"));
  const forms = {};
  const stages = () => JSON.parse(fieldset.querySelector(":scope > label > :checked").value);
  const namesOf = (some) => some.map((box) => box.dataset.houseRule);
  const beside = (box) => JSON.parse(box.dataset.fits).some((names) => `${names}` === `${stages()}`);
  const fits = (box) => beside(box) && JSON.parse(box.dataset.requires).every((name) => [...stages(), ...namesOf(boxes)].includes(name));
  const rules = () => (stages().length ? [...stages(), ...namesOf(boxes.filter((box) => box.checked && fits(box)))] : []);
  const withOptions = () => rules().filter((plugin) => plugin in schemas);

  function formOf(plugin) {
    const schema = narrowed(schemas[plugin], rules());
    if (schema !== forms[plugin]?.schema) {
      forms[plugin] = { schema, ...optionsForm(fieldset.form, { [plugin]: JSON.parse(schema) }, plugin, defaults[plugin] ?? {}, forms[plugin]?.changes()) };
    }
    return forms[plugin];
  }

  function show() {
    for (const box of boxes) box.closest("label").hidden = !fits(box);
    fieldset.querySelector("[data-options]").replaceChildren(...withOptions().map((plugin) => formOf(plugin).element));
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
