// One download with the archive, the key and the receipts that this browser kept.

import { ask } from "../lib/api.js";
import { el } from "../lib/dom.js";
import { say } from "../lib/notices.js";
import { showProblem } from "../forms/refusals.js";
import { receiptsOf } from "./receipts.js";
import { zip } from "./zip.js";

const HOW_TO = `Check this file with:  warband verify THIS-FILE.zip
or open it at "Check an archive" on any Warband host. If it has been unpacked:
warband verify THE-FILE.warband --receipt receipts.txt

The .warband file is the host's record, and key.txt its key. receipts.txt holds what the host
signed while you played; a changed record cannot agree with it. Keep this file to yourself and
pass on copies.
`;

// A tournament's evidence has the receipts of its games too.
export async function keptReceipts() {
  const { base, log } = document.querySelector("main").dataset;
  // The address counts too, lest a host hide the receipts by giving the log another id.
  const logs = [base.split("/").pop(), log];
  if (base.startsWith("/tournaments/")) {
    const { answer } = await ask("GET", `${base}/api/rounds`);
    logs.push(...(answer?.rounds ?? []).flatMap((round) => round.tables.map((t) => t.game)));
  }
  return receiptsOf(logs.filter(Boolean));
}

// Only letters and digits, which every file system takes. The id tells namesakes apart.
function fileName(ending) {
  const { base, title, name = title ?? "" } = document.querySelector("main").dataset;
  const words = Array.from(name).slice(0, 40).join("").match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
  return [...words, base.split("/").pop()].join("-") + ending;
}

// `pack` makes the file from the host's answer.
async function save(control, address, ending, pack) {
  if (control.ariaBusy) return;
  control.ariaBusy = "true";
  const response = await fetch(address).catch(() => null);
  const file = response?.ok && (await pack(response).catch(() => null));
  control.ariaBusy = null;
  showProblem(control.parentElement, file ? null : { detail: "The file could not be fetched. Try again." });
  if (!file) return;
  const link = el("a", { href: URL.createObjectURL(file), download: fileName(ending) });
  link.click();
  say(`Look in your downloads for ${link.download}`);
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

async function evidence(response) {
  const { base, key } = document.querySelector("main").dataset;
  return zip({
    [`${base.split("/").pop()}.warband`]: new Uint8Array(await response.arrayBuffer()),
    "key.txt": key ? `${key}\n` : "",
    "receipts.txt": (await keptReceipts()).join("\n"),
    "README.txt": HOW_TO,
  });
}

document.addEventListener("click", (event) => {
  const button = event.target.closest("[data-evidence]");
  if (button) save(button, button.dataset.evidence, "-evidence.zip", evidence);
  // A link that gives only the name's ending. The host would name the file by its id alone.
  const link = event.target.closest('a[download^="."]');
  if (!link) return;
  event.preventDefault();
  save(link, link.href, link.download, async (response) => new Blob([await response.blob()], { type: "application/octet-stream" }));
});
