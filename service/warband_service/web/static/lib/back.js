// Back closes what is open before it leaves the page: a dialog, or whatever shows a button with
// data-back, which it presses.
//
// Each open thing has an entry in the history. Closing it in another way leaves that entry to be
// used again, or passed over, since going back by script would race with a link that was followed.

const openThings = () => [
  ...Array.from(document.querySelectorAll("dialog[open]")).reverse(),
  ...document.querySelectorAll("[data-back]:not(details:not([open]) *)"),
];

let depth = history.state?.depth ?? 0;

function addEntries() {
  while (depth < openThings().length) {
    const { scrollRestoration, state } = history;
    history.scrollRestoration = "manual"; // Closing a thing does not scroll.
    history.replaceState({ ...state, depth }, "");
    history.pushState({ ...state, depth: ++depth }, "");
    history.scrollRestoration = scrollRestoration;
  }
}

// A thing with several steps goes back through them all.
function closeTopmost() {
  const { length } = openThings();
  for (let last, things; (things = openThings()).length === length && things[0] !== last; ) {
    [last] = things;
    last.matches("dialog") ? last.close() : last.click();
  }
}

addEventListener("popstate", ({ state }) => {
  const wentBack = state?.depth < depth;
  depth = state?.depth ?? 0;
  if (wentBack) openThings().length ? closeTopmost() : history.go(-depth - 1);
});

new MutationObserver(addEntries).observe(document.body, { subtree: true, childList: true, attributeFilter: ["open"] });
