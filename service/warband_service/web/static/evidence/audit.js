import { showLocalTimes } from "../page.js";
import { ask } from "../lib/api.js";
import { keptReceipts } from "./download.js";

const MOST_SENT = 4000;

function showReport({ html }) {
  const drawn = new DOMParser().parseFromString(html, "text/html");
  document.querySelector("#report").replaceChildren(...drawn.body.childNodes);
  showLocalTimes();
}

async function checkReceipts(status) {
  const { base, role } = document.querySelector("main").dataset;
  const receipts = (await keptReceipts()).slice(-MOST_SENT);
  const count = `${receipts.length} receipt${receipts.length === 1 ? "" : "s"}`;
  // The verdict on a saved copy already says what it is worth without receipts.
  status.hidden = !receipts.length && "imported" in status.dataset;
  status.textContent = "This browser kept no receipt, so it cannot tell whether the past was changed.";
  if (!receipts.length) return;
  status.textContent = `Checking against the ${count} that this browser kept…`;
  const { answer, problem } = await ask("POST", `${base}/audit?as=${role}`, { receipts }, { slow: true });
  if (answer) showReport(answer);
  status.classList.toggle("warn", Boolean(problem));
  status.textContent = problem
    ? `Your receipts were not checked. ${problem.detail}`
    : `Checked against the ${count} that this browser kept.`;
}

const form = document.querySelector("#check");
const chosen = () => form.elements["@file"].files[0];
let sent;
// One file's verdict must not pass for the next one's, even if it arrives late.
form?.addEventListener("change", () => chosen() === sent || showReport({ html: "" }));
form?.addEventListener("collect", () => {
  sent = chosen();
  showReport({ html: "" });
});
form?.addEventListener("done", ({ detail }) => {
  if (chosen() !== sent) return;
  showReport(detail);
  document.querySelector("#report").scrollIntoView();
});
if (!form) checkReceipts(document.querySelector("#kept"));
