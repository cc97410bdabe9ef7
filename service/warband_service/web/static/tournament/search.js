// Searching a list as you type.

import { refresh } from "../lib/live.js";

let typing;

export function search(words) {
  clearTimeout(typing);
  const address = new URL(location.href);
  address.searchParams.delete("page");
  words ? address.searchParams.set("q", words) : address.searchParams.delete("q");
  history.replaceState(history.state, "", address);
  return refresh();
}

document.addEventListener("input", ({ target }) => {
  if (!target.closest("#search")) return;
  clearTimeout(typing);
  typing = setTimeout(() => search(target.value), 150);
});
