// The way back to the game or tournament from which the rules were opened, across any number of pages.

import "../page.js";
import { inTab } from "../lib/storage.js";

const KEY = "rules-opened-from";

function openedFrom() {
  const from = document.referrer.startsWith(`${location.origin}/`) ? new URL(document.referrer) : null;
  if (from?.pathname.startsWith("/rules")) return inTab.get(KEY);
  // Not its query, which on a shared device could show the last player's secrets.
  const page = from?.pathname.match(/^\/(games|tournaments)\/\w+/)?.[0] ?? "";
  inTab.set(KEY, page);
  return page;
}

const page = openedFrom();
const textContent = page?.startsWith("/games") ? "← Back to the game" : "← Back to the tournament";
if (page) Object.assign(document.querySelector("#way-back"), { href: page, textContent });
