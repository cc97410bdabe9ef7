// The lists that give each place in a team its player. Choosing somebody who has another place
// makes the two change places.

const listsBeside = (list) => Array.from(list.closest("[data-places]")?.querySelectorAll("select") ?? []);

// What each list held before its latest change.
let held = new WeakMap();

function exchange({ target }) {
  const lists = listsBeside(target);
  const other = target.value && lists.find((list) => list !== target && list.value === target.value);
  if (other) {
    other.value = held.get(target) ?? target.querySelector("[selected]")?.value ?? "";
    other.dispatchEvent(new Event("input", { bubbles: true }));
  }
  for (const list of lists) held.set(list, list.value);
}

document.addEventListener("change", exchange);
document.addEventListener("reset", () => (held = new WeakMap()));
