// Asking the host. Every receipt in an answer is kept.

import { pause, randomHex } from "./dom.js";
import { keepReceipt } from "../evidence/receipts.js";
import { Unreachable, carries, exchange } from "./socket.js";

// On bad wifi a request may neither fail nor be answered.
export const TIMEOUT_MS = 15_000;

const UNREACHABLE = {
  code: "unreachable",
  detail: "The host did not answer, so this may not be saved. What you entered is still here: send it again.",
};
const UNSENT = {
  code: "unsent",
  detail: "Not sent: this device was offline. What you entered is still here: send it again once you are connected.",
};

// Gives the whole answer, within `timeout` milliseconds if that is given.
export async function fetchText(url, options, timeout) {
  const giveUp = new AbortController();
  const request = new Request(url, { ...options, signal: giveUp.signal });
  const timer = timeout && setTimeout(() => giveUp.abort(), timeout);
  try {
    const response = await fetch(request);
    return { type: response.headers.get("Content-Type") ?? "", text: await response.text() };
  } catch {
    throw new Unreachable();
  } finally {
    clearTimeout(timer);
  }
}

// A browser will not send a file that was saved again, or moved, after it was chosen.
const isUnreadable = (body) => body instanceof File && body.arrayBuffer().then(() => false, () => true);

// Gives {answer} or {problem}. A write whose answer is lost is sent again with the same
// Idempotency-Key, so it happens once. An action's first try is by the page's socket.
export async function ask(method, url, body, { hostKey, tries = 4, slow = body instanceof Blob } = {}) {
  const headers = { "X-Warband-Page": "1" };
  if (method !== "GET") headers["Idempotency-Key"] = randomHex();
  // A header holds bytes, and a key may be in any alphabet.
  if (hostKey) headers.Authorization = `Bearer ${String.fromCharCode(...new TextEncoder().encode(hostKey))}`;
  const content = body === undefined || body instanceof Blob ? body : JSON.stringify(body);
  let mayHaveArrived = false;
  for (let attempt = 1; ; attempt++) {
    mayHaveArrived ||= navigator.onLine;
    try {
      if (attempt === 1 && carries(url)) {
        const answer = await exchange({ ...body, key: headers["Idempotency-Key"] }, TIMEOUT_MS);
        if (answer.problem) return answer;
        await keepReceipt(answer.receipt);
        return { answer };
      }
      const { type, text } = await fetchText(url, { method, headers, body: content }, !slow && TIMEOUT_MS * attempt);
      if (!type.includes("json")) throw new Unreachable(); // A proxy's page, or a wifi's sign-in.
      const answer = JSON.parse(text);
      if (type.includes("problem+json")) return { problem: answer };
      await keepReceipt(answer.receipt);
      return { answer };
    } catch (error) {
      if (!(error instanceof Unreachable)) throw error;
      if (await isUnreadable(body)) {
        return { problem: { code: "unreadable", detail: `${body.name} has changed or moved. Choose it again.` } };
      }
      if (attempt >= tries) return { problem: mayHaveArrived ? UNREACHABLE : UNSENT };
      await pause(500 * attempt);
    }
  }
}
