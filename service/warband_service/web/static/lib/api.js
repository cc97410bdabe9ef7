// Asking the host. Every receipt in an answer is kept.

import { pause, randomHex } from "./dom.js";
import { keepReceipt } from "../evidence/receipts.js";

// On bad wifi a request may neither fail nor be answered.
export const PATIENCE = 15_000;

const UNREACHABLE = {
  code: "unreachable",
  detail: "The host cannot be reached. What you entered is still here: try again in a moment.",
};

// Gives {answer} or {problem}. A write whose answer is lost is sent again with the same
// Idempotency-Key, so it happens once.
export async function ask(method, url, body, { hostKey, tries = 4, slow = body instanceof Blob } = {}) {
  const headers = { "X-Warband-Page": "1" };
  if (method !== "GET") headers["Idempotency-Key"] = randomHex();
  // A header holds bytes, and a key may be in any alphabet.
  if (hostKey) headers.Authorization = `Bearer ${String.fromCharCode(...new TextEncoder().encode(hostKey))}`;
  const content = body === undefined || body instanceof Blob ? body : JSON.stringify(body);
  for (let attempt = 1; ; attempt++) {
    try {
      const signal = slow ? null : AbortSignal.timeout(PATIENCE * attempt);
      const response = await fetch(url, { method, headers, body: content, signal });
      const answer = await response.json();
      if (response.headers.get("Content-Type").includes("problem+json")) return { problem: answer };
      await keepReceipt(answer.receipt);
      return { answer };
    } catch {
      if (attempt >= tries) return { problem: UNREACHABLE };
      await pause(500 * attempt);
    }
  }
}
