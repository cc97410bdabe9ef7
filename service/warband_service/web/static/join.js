// The token is in the link's fragment, which a browser sends to nobody.

import "./page.js";
import { ask } from "./lib/api.js";

const form = document.querySelector("#join");

async function readLink() {
  const token = location.hash.slice(1) || history.state?.token || "";
  history.replaceState({ token }, "", location.pathname);
  const { answer, problem } = await ask("POST", location.pathname, { token });
  if (answer?.go) return location.replace(answer.go);
  document.querySelector("#whose").textContent = problem?.detail ?? `This link is for ${answer.name}.`;
  form.elements.token.value = token;
  form.elements.holder.value = answer?.holder ?? "";
  form.querySelector("button").disabled = Boolean(problem);
}

addEventListener("hashchange", readLink);
readLink();
