// The page's address says what it shows. It is changed in place, so Back leaves the game.

import { refresh } from "../lib/live.js";

// A null takes that part of the query out.
export function changeAddress(parts) {
  const address = new URL(location.href);
  for (const [name, value] of Object.entries(parts)) {
    if (value === null) address.searchParams.delete(name);
    else address.searchParams.set(name, value);
  }
  if (address.href !== location.href) history.replaceState(null, "", address);
}

export function refreshAt(parts) {
  changeAddress(parts);
  return refresh();
}
