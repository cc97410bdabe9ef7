// What was entered and not yet sent. It is kept for this tab, this page and this seat alone, so on
// a shared device one seat never gets another's.

import { inTab } from "./storage.js";

const main = document.querySelector("main");

export const currentRole = () => main.dataset.role ?? "";

// `name` says what the draft is of. It stays with the seat that was on show when this was called.
export function draftOf(name) {
  const key = JSON.stringify(["draft", location.pathname, currentRole(), name]);
  return {
    read: () => JSON.parse(inTab.get(key)) ?? undefined,
    save: (value) => inTab.set(key, JSON.stringify(value ?? null)),
    clear: () => inTab.set(key, null),
  };
}
