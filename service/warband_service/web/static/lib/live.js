// Keeps a page with data-stream up to date, and mends a lost connection by itself.

import { PATIENCE, Unreachable, fetchText } from "./api.js";
import { showFault } from "./faults.js";
import { keepReceipt } from "../evidence/receipts.js";
import { keepingPlace } from "./place.js";
import { redraw, remember } from "./redraw.js";

const main = remember(document.querySelector("main"));
const banner = document.querySelector("#connection");
const LONGEST_SILENCE = 30_000;
let source = null;
let watchdog;
let drawing = null;
let wanted = false;

function showConnection(lost) {
  banner.hidden = !lost;
  banner.textContent = lost ? "Connection lost. Trying again…" : "";
}

// Named for the version of the static files.
const staticFolderOf = (page) => page.querySelector("script[src]").getAttribute("src").split("/")[2];

async function draw() {
  const address = location.href;
  const { type, text } = await fetchText(address, { headers: { "X-Warband-Page": "1" } }, 2 * PATIENCE);
  if (!type.includes("html")) {
    // A page that is gone, or no longer this browser's to see, says so once it is loaded anew.
    if ([401, 403, 404].includes(type.includes("json") && JSON.parse(text).status)) return location.reload();
    throw new Unreachable();
  }
  const page = new DOMParser().parseFromString(text, "text/html");
  if (!page.querySelector("main")) throw new Unreachable(); // A proxy's page.
  if (address !== location.href) return void refresh(); // This drawing may have been for a new entry.
  // The host was upgraded: this page's scripts may not fit its parts, and are served no more.
  if (staticFolderOf(page) !== staticFolderOf(document)) return location.reload();
  document.title = page.title;
  keepingPlace(() => {
    redraw(main, page.querySelector("main"));
    keepReceipt(main.dataset.receipt);
    document.dispatchEvent(new Event("board-drawn"));
  });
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

const replaced = ({ receipt }) => main.dataset.receipt && main.dataset.receipt !== receipt;

function connect() {
  if (source || document.hidden || !main.dataset.stream) return;
  const address = new URL(main.dataset.stream, location.href);
  // From the entry on show: its receipt tells whether a restore has put another in its place.
  address.searchParams.set("after", main.dataset.seq - 1);
  let first = true;
  source = new EventSource(address);
  unlessHeard(PATIENCE, reconnect);
  source.onopen = () => {
    unlessHeard(LONGEST_SILENCE, renew);
    if (!banner.hidden) refresh();
    showConnection(false);
  };
  source.onmessage = ({ data }) => {
    unlessHeard(LONGEST_SILENCE, renew);
    const entry = JSON.parse(data);
    keepReceipt(entry.receipt);
    if (entry.seq > Number(main.dataset.seq) || (first && replaced(entry))) refresh();
    first = false;
  };
  source.onerror = reconnect;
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
  source?.close();
  source = null;
}

function reconnect() {
  disconnect();
  showConnection(true);
  setTimeout(connect, 1000);
}

// A browser has about six connections to a host, so a hidden tab gives its one back.
document.addEventListener("visibilitychange", () => (document.hidden ? disconnect() : connect()));
addEventListener("pagehide", disconnect);
addEventListener("pageshow", connect);
addEventListener("offline", () => main.dataset.stream && reconnect());
keepReceipt(main.dataset.receipt);
connect();
