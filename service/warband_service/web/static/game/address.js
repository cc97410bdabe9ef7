// The page's address says what it shows. It is changed in place, so Back never returns to an earlier one.

import { refresh } from "../lib/live.js";

const address = new URL(location.href);

// A null takes that part of the query out.
export function changeAddress(parts) {
  for (const [name, value] of Object.entries(parts)) {
    if (value === null) address.searchParams.delete(name);
    else address.searchParams.set(name, value);
  }
  if (address.href !== location.href) history.replaceState(history.state, "", address);
}

export function refreshAt(parts) {
  changeAddress(parts);
  return refresh();
}

// The entries of lib/back.js have the address as it once was, which may uncover a secret.
for (const type of ["popstate", "pageshow"]) addEventListener(type, () => changeAddress({}));
