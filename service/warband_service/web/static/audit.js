import { showLocalTimes } from "./page.js";
import { ask } from "./api.js";
import { keptReceipts } from "./evidence.js";
import { showProblem } from "./forms.js";

const MOST_SENT = 4000;

function showReport({ html }) {
  const drawn = new DOMParser().parseFromString(html, "text/html");
  document.querySelector("#report").replaceChildren(...drawn.body.childNodes);
  document.querySelector("#report").scrollIntoView();
  showLocalTimes();
}

document.querySelector("#check")?.addEventListener("done", ({ detail }) => showReport(detail));

const button = document.querySelector("#with-receipts");
if (button) {
  const { base, role } = document.querySelector("main").dataset;
  const receipts = await keptReceipts();
  const count = `${receipts.length || "no"} receipt${receipts.length === 1 ? "" : "s"}`;
  document.querySelector("#kept").textContent = `This browser holds ${count} for it.`;
  button.disabled = !receipts.length;
  button.addEventListener("click", async () => {
    const body = { receipts: receipts.slice(-MOST_SENT) };
    const { answer, problem } = await ask("POST", `${base}/audit?as=${role}`, body);
    showProblem(button.parentElement, problem);
    if (answer) showReport(answer);
  });
}
