// A labelled form for any JSON Schema that msgspec writes. Each field is {element, value()}; a
// value of undefined is left out. Controls have no names, so the form may stand inside another.

import { cited } from "../lib/cited.js";
import { el } from "../lib/dom.js";

export function schemaForm(schema, value) {
  const field = fieldFor(schema, value, { label: "", required: true, defs: schema.$defs ?? {} });
  return { element: el("div", { class: "schema-form" }, field.element), value: field.value };
}

export const inWords = (name) => name.replace(/[_-]/g, " ").replace(/^./, (first) => first.toUpperCase());
const hint = (schema) => schema.description && el("small", {}, cited(schema.description.split("\n\n")[0]));
const labelled = (label, control, ...more) =>
  el("label", { class: "field" }, el("span", {}, label || "Value"), control, ...more);
const grouped = (label, ...children) =>
  label
    ? el("fieldset", { class: "nested" }, el("legend", {}, label), ...children)
    : el("div", { class: "fields" }, ...children);

function resolved(schema, defs) {
  if (!schema.$ref) return schema;
  const { $ref, ...own } = schema;
  return { ...defs[$ref.split("/").pop()], ...own };
}

function fieldFor(given, value, place) {
  const schema = resolved(given, place.defs);
  if (value === undefined) value = schema.default;
  if (schema.anyOf ?? schema.oneOf) return union(schema, value, place);
  if (schema.enum) return oneOf(schema, value, place);
  if ("const" in schema) return { element: null, value: () => schema.const };
  if (schema.properties) return record(schema, value, place);
  if (schema.prefixItems) return tuple(schema, value, place);
  return (BY_TYPE[schema.type] ?? anyJson)(schema, value, place);
}

const BY_TYPE = {
  null: () => ({ element: null, value: () => null }),
  boolean: tick,
  integer: number,
  number,
  string: text,
  array: list,
  object: dictionary,
};

function tick(schema, value, { label }) {
  const box = el("input", { type: "checkbox", checked: value === true });
  const element = el("label", { class: "check" }, box, el("span", {}, label || "Yes", hint(schema)));
  return { element, value: () => box.checked };
}

function number(schema, value, { label, required, nullable }) {
  const whole = schema.type === "integer";
  const min = schema.minimum ?? (whole ? schema.exclusiveMinimum + 1 : schema.exclusiveMinimum);
  const max = schema.maximum ?? (whole ? schema.exclusiveMaximum - 1 : schema.exclusiveMaximum);
  const input = el("input", {
    type: "number",
    value,
    min: Number.isFinite(min) && min,
    max: Number.isFinite(max) && max,
    step: whole ? 1 : "any",
    required: required && !nullable,
    placeholder: nullable ? "None" : schema.default,
  });
  const empty = nullable ? null : schema.default;
  return {
    element: labelled(label, input, hint(schema)),
    value: () => (input.value === "" ? empty : input.valueAsNumber),
  };
}

let lists = 0;

function text(schema, value, { label, required, nullable }) {
  const examples = schema.examples?.map((example) => el("option", { value: example }));
  const suggestions = examples && el("datalist", { id: `examples-${++lists}` }, examples);
  const input = el(schema["x-words"] === "prose" ? "textarea" : "input", {
    maxlength: schema.maxLength,
    list: suggestions?.id,
    autocomplete: "off",
    required: required && !nullable && Boolean(schema.minLength || schema.pattern),
    placeholder: nullable && "None",
  });
  input.defaultValue = value ?? "";
  return {
    element: labelled(label, input, suggestions, hint(schema)),
    value: () => input.value || (nullable ? null : required || "default" in schema ? "" : undefined),
  };
}

function anyJson(schema, value, { label, required }) {
  const input = el("input", { value: JSON.stringify(value), required, autocomplete: "off" });
  function read() {
    try {
      return JSON.parse(input.value);
    } catch {
      return input.value || undefined;
    }
  }
  return { element: labelled(label, input, hint(schema) ?? el("small", {}, "Text, or JSON")), value: read };
}

function menu(labels, chosen) {
  return el("select", {}, labels.map((label, n) => el("option", { selected: n === chosen }, label)));
}

function oneOf(schema, value, { label, nullable }) {
  const values = nullable ? [null, ...schema.enum] : schema.enum;
  if (values.length === 1) return { element: null, value: () => values[0] };
  const words = (each) => ({ null: "None", true: "Yes", false: "No" })[each] ?? inWords(String(each));
  const select = menu(values.map(words), values.indexOf(values.includes(value) ? value : schema.default));
  return { element: labelled(label, select, hint(schema)), value: () => values[select.selectedIndex] };
}

// x-unless: [another field, those of its values with which this one is left out].
const applies = ({ "x-unless": [other, values] }, whole) => !values.includes(whole[other] ?? null);

function record(schema, value, { label, defs }) {
  const fields = Object.entries(schema.properties).map(([name, property]) => {
    const required = schema.required?.includes(name) ?? false;
    const place = { label: property.title ?? inWords(name), required, defs };
    const field = fieldFor(property, value?.[name], place);
    if (field.element) field.element.dataset.member = name;
    return [name, field];
  });
  const those = (folded) => fields.filter(([name]) => folded === Boolean(schema.properties[name]["x-folded"])).map(([, field]) => field.element);
  // The browser cannot point at a faulty field while it is folded away.
  const more = those(true).length ? el("details", {}, el("summary", {}, "More"), those(true)) : null;
  more?.addEventListener("invalid", () => (more.open = true), true);
  const given = () => Object.fromEntries(fields.map(([name, field]) => [name, field.value()]));
  const isWanted = (name) => !schema.properties[name]["x-unless"] || applies(schema.properties[name], given());
  const element = grouped(label, hint(schema), those(false), more);
  function showWanted() {
    for (const [name, field] of fields.filter(([name]) => schema.properties[name]["x-unless"])) {
      field.element.hidden = field.element.querySelector("input, select, textarea").disabled = !isWanted(name);
    }
  }
  element.addEventListener("input", showWanted);
  showWanted();
  return {
    element,
    value: () => Object.fromEntries(Object.entries(given()).filter(([name, each]) => each !== undefined && isWanted(name))),
  };
}

function tuple(schema, value, { label, defs }) {
  const fields = schema.prefixItems.map((item, n) =>
    fieldFor(item, value?.[n], { label: item.title ?? `${label} ${n + 1}`, required: true, defs }),
  );
  return {
    element: grouped(label, hint(schema), fields.map((field) => field.element)),
    value: () => fields.map((field) => field.value() ?? null),
  };
}

// Rows that can be added and removed. `make` gives the field of one.
function rows(schema, label, values, most, make) {
  const fields = [];
  const adder = el("button", { type: "button", class: "quiet" }, `Add to ${label.toLowerCase() || "the list"}`);
  const element = grouped(label, hint(schema), adder);
  const renumber = () => fields.forEach((field, n) => field.element && (field.element.dataset.member = n));
  let made = 0;

  function add(value) {
    const field = make(value, `${label || "Item"} ${++made}`);
    const remove = () => {
      fields.splice(fields.indexOf(field), 1);
      row.remove();
      renumber();
      adder.disabled = false;
      adder.focus();
      element.dispatchEvent(new Event("input", { bubbles: true }));
    };
    const remover = { type: "button", class: "quiet", "aria-label": `Remove ${label} ${made}`, onclick: remove };
    const row = el("div", { class: "row" }, field.element, el("button", remover, "✕"));
    adder.before(row);
    adder.disabled = fields.push(field) >= most;
    renumber();
    return row;
  }

  values.forEach(add);
  adder.addEventListener("click", () => {
    add().querySelector("input, select, button").focus();
    element.dispatchEvent(new Event("input", { bubbles: true }));
  });
  return { element, value: () => fields.map((field) => field.value() ?? null) };
}

function list(schema, value, { label, defs }) {
  const values = value ?? Array.from({ length: schema.minItems ?? 0 });
  return rows(schema, label, values, schema.maxItems, (item, name) =>
    fieldFor(schema.items || {}, item, { label: name, required: true, defs }),
  );
}

function dictionary(schema, value, { label, defs }) {
  const pairs = rows(schema, label, Object.entries(value ?? {}), schema.maxProperties, (pair, name) => {
    const place = { required: true, defs };
    const keys = { type: "string", minLength: 1, ...schema.propertyNames };
    const key = fieldFor(keys, pair?.[0], { ...place, label: `${name}: name` });
    const item = fieldFor(schema.additionalProperties || {}, pair?.[1], { ...place, label: `${name}: value` });
    return { element: grouped("", key.element, item.element), value: () => [key.value(), item.value()] };
  });
  return { element: pairs.element, value: () => Object.fromEntries(pairs.value()) };
}

const KINDS = {
  null: "None",
  boolean: "Yes or no",
  integer: "A number",
  number: "A number",
  string: "A name or text",
  array: "A list",
  object: "By name",
};

function union(schema, value, place) {
  const { anyOf, oneOf: exclusive, ...shared } = schema;
  const kinds = (anyOf ?? exclusive).flatMap((each) => {
    const kind = resolved(each, place.defs);
    return kind.anyOf?.map((inner) => resolved(inner, place.defs)) ?? kind;
  });
  const [only, ...others] = kinds.filter((kind) => kind.type !== "null");
  const simple = only.type === "boolean" ? { enum: [true, false] } : only;
  if (!others.length && (simple.enum || ["integer", "number", "string"].includes(simple.type))) {
    return fieldFor({ ...simple, ...shared }, value, { ...place, nullable: kinds.length > 1 });
  }
  // A kind's field is made only once it is chosen, so a type may contain itself.
  const first = Math.max(0, kinds.findIndex((kind) => fits(kind, value === undefined ? null : value)));
  const select = menu(kinds.map((kind) => kind.title ?? KINDS[kind.type] ?? "One of these"), first);
  const fields = [];
  const slot = el("div", { class: "slot" });
  function chosen() {
    const n = select.selectedIndex;
    const start = n === first ? (value ?? undefined) : undefined;
    return (fields[n] ??= fieldFor(kinds[n], start, { ...place, required: true }));
  }
  const show = () => slot.replaceChildren(chosen().element ?? "");
  select.addEventListener("input", show);
  show();
  const chooser = labelled(`${place.label || "Value"}: kind`, select, hint(shared));
  return { element: el("div", { class: "fields either" }, chooser, slot), value: () => chosen().value() };
}

function fits(schema, value) {
  if (schema.enum) return schema.enum.includes(value);
  const type = value === null ? "null" : Array.isArray(value) ? "array" : typeof value;
  if (schema.type === "integer") return Number.isInteger(value);
  const isTag = ([, property]) => property.enum?.length === 1;
  const tags = Object.entries(schema.properties ?? {}).filter(isTag);
  return schema.type === type && tags.every(([name, tag]) => value[name] === tag.enum[0]);
}
