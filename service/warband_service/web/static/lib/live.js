// Keeps a page with data-stream up to date, and mends a lost connection by itself.

import { TIMEOUT_MS, fetchText } from "./api.js";
import { showFault } from "./faults.js";
import { keepReceipt } from "../evidence/receipts.js";
import { betweenTaps, keepingPlace } from "./place.js";
import { redraw, remember } from "./redraw.js";
import { Unreachable, hangUp, listen } from "./socket.js";

const main = remember(document.querySelector("main"));
const banner = document.querySelector("#connection");
const LONGEST_SILENCE = 30_000;
let listeningTo = null;
let watchdog;
let drawing = null;
let wanted = false;
let lost = false;

async function showConnection(isLost) {
  lost = isLost;
  await betweenTaps();
  banner.hidden = !lost;
  banner.textContent = lost ? "Connection lost. Trying again…" : "";
}

// Named for the version of the static files.
const staticFolderOf = (page) => page.querySelector("script[src]").getAttribute("src").split("/")[2];

async function draw() {
  const address = location.href;
  // Not "1", by which the host knows a page that cannot tell that it was upgraded.
  const { type, text } = await fetchText(address, { headers: { "X-Warband-Page": "2" } }, 2 * TIMEOUT_MS);
  if (!type.includes("html")) {
    // A page that is gone, or no longer this browser's to see, says so once it is loaded anew.
    if ([401, 403, 404].includes(type.includes("json") && JSON.parse(text).status)) return location.reload();
    throw new Unreachable();
  }
  const page = new DOMParser().parseFromString(text, "text/html");
  if (!page.querySelector("main")) throw new Unreachable(); // A proxy's page.
  await betweenTaps();
  if (address !== location.href) return void refresh(); // This drawing may have been for a new entry.
  // The host was upgraded: this page's scripts may not fit its parts, and are served no more.
  if (staticFolderOf(page) !== staticFolderOf(document)) return location.reload();
  document.title = page.title;
  keepingPlace(() => {
    redraw(main, page.querySelector("main"));
    keepReceipt(main.dataset.receipt);
    document.dispatchEvent(new Event("redrawn"));
  });
  // A socket is one seat's, and a shared device has been handed over.
  if (listeningTo && listeningTo !== main.dataset.stream) renew();
}

// However many ask meanwhile, one more drawing serves them all.
export function refresh() {
  wanted = true;
  drawing ??= (async () => {
    while (wanted) {
      wanted = false;
      await draw().catch((error) => (error instanceof Unreachable ? main.dataset.stream && reconnect() : showFault(error)));
    }
    drawing = null;
  })();
  return drawing;
}

// Draws only if the page does not show that entry, nor is about to.
export async function catchUpTo(seq) {
  if (drawing) await drawing;
  if (seq > Number(main.dataset.seq)) await (drawing ?? refresh());
}

const replaced = ({ receipt }) => main.dataset.receipt && main.dataset.receipt !== receipt;
// At a tournament's table: what the page shows of the tournament has changed.
const moved = ({ surroundings: now }) => now && main.dataset.surroundings && main.dataset.surroundings !== now;

function connect() {
  if (listeningTo || document.hidden || !main.dataset.stream) return;
  listeningTo = main.dataset.stream;
  let first = true;
  unlessHeard(TIMEOUT_MS, reconnect);
  // From the entry on show: it proves the connection, and its receipt tells whether a restore has
  // put another in its place. What is `quiet` changes nothing on this page.
  listen(listeningTo, main.dataset.seq - 1, {
    heard(entry) {
      unlessHeard(LONGEST_SILENCE, renew);
      if (lost || moved(entry)) refresh();
      showConnection(false);
      keepReceipt(entry.receipt);
      if (first && entry.seq <= Number(main.dataset.seq) && replaced(entry)) refresh();
      else if (!entry.quiet) catchUpTo(entry.seq);
      first = false;
    },
    async lost(status) {
      if (status !== 401) return reconnect();
      // The seat's token was replaced. Drawn again, the page listens as whoever it now is.
      const refused = listeningTo;
      disconnect();
      await refresh();
      if (main.dataset.stream === refused) setTimeout(connect, 1000);
      else connect();
    },
  });
}

// A connection that dies on bad wifi just falls silent, as a quiet game does. A new one tells which.
function unlessHeard(milliseconds, then) {
  clearTimeout(watchdog);
  watchdog = setTimeout(then, milliseconds);
}

function renew() {
  disconnect();
  connect();
}

function disconnect() {
  clearTimeout(watchdog);
  hangUp();
  listeningTo = null;
}

function reconnect() {
  disconnect();
  showConnection(true);
  setTimeout(connect, 1000);
}

// A hidden tab costs the host and the battery nothing.
document.addEventListener("visibilitychange", () => (document.hidden ? disconnect() : connect()));
addEventListener("pagehide", disconnect);
addEventListener("pageshow", connect);
addEventListener("offline", () => main.dataset.stream && reconnect());
keepReceipt(main.dataset.receipt);
connect();
