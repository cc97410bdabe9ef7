// What was entered and not yet sent. It is kept for this tab, this page and this seat alone, so on
// a shared device one seat never gets another's.

const main = document.querySelector("main");

export const currentRole = () => main.dataset.role ?? "";

// `name` says what the draft is of. It stays with the seat that was on show when this was called.
export function draftOf(name) {
  const key = JSON.stringify(["draft", location.pathname, currentRole(), name]);
  return {
    read: () => stored(() => JSON.parse(sessionStorage.getItem(key))) ?? undefined,
    save: (value) => stored(() => sessionStorage.setItem(key, JSON.stringify(value ?? null))),
    clear: () => stored(() => sessionStorage.removeItem(key)),
  };
}

function stored(use) {
  try {
    return use();
  } catch {
    return undefined; // Storage is forbidden or full.
  }
}
