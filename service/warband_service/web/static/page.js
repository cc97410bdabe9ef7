// What every page has. live.js comes first: it must see the page as the server drew it.

import "./lib/live.js";
import "./lib/taps.js";
import "./lib/ask-first.js";
import "./lib/back.js";
import "./lib/copy.js";
import "./forms/rows.js";
import "./forms/scoring.js";
import "./forms/sections.js";
import "./forms/submit.js";
import "./forms/tiebreaks.js";
import "./evidence/download.js";
import { noteVisit } from "./home/recent.js";

export function showLocalTimes() {
  for (const time of document.querySelectorAll("time[datetime]")) {
    const moment = new Date(time.dateTime);
    // Of something long past, as in a league, the day says more than the hour.
    const old = Date.now() - moment > 24 * 3600_000;
    time.firstChild.nodeValue = moment.toLocaleString([], old ? { day: "numeric", month: "short" } : { timeStyle: "short" });
    time.title = moment.toLocaleString();
  }
}

noteVisit(document.querySelector("main").dataset);
showLocalTimes();
document.addEventListener("redrawn", showLocalTimes);
