// The fields in which a player gives an action words of their own, such as a hero's name. All the
// offers share them, so a name is typed once, before or after a way to muster is chosen.

import { el } from "../../lib/dom.js";

export function ownWords() {
  const fields = new Map();
  let typed = {};
  const wanted = (offer) => offer.own_words ?? [];

  function fieldFor({ field, label, longest, prose }) {
    if (!fields.has(field)) {
      const oninput = () => (typed[field] = input.value);
      const attributes = { maxlength: longest, placeholder: "Optional", autocomplete: "off", autocapitalize: prose ? "sentences" : "words" };
      const input = el(prose ? "textarea" : "input", { ...attributes, oninput });
      input.value = typed[field] ?? "";
      fields.set(field, el("label", { class: "field own-words", "data-field": field }, el("span", {}, label), input));
    }
    return fields.get(field);
  }

  return {
    fieldsOf: (offers) => [...new Set(offers.flatMap(wanted).map(fieldFor))],
    addedTo(action, offer) {
      const given = wanted(offer).filter(({ field }) => typed[field]?.trim());
      return { ...action, ...Object.fromEntries(given.map(({ field }) => [field, typed[field]])) };
    },
    value: () => typed,
    set(words = {}) {
      typed = { ...words };
      fields.clear();
    },
  };
}
