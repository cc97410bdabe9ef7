// Links from the rules that a sentence cites, such as (W20), to the page that states them.

import { el } from "./dom.js";

const pages = Object.entries(JSON.parse(document.querySelector('meta[name="rule-links"]').content));

function link(rule) {
  const [page] = pages.find(([, ids]) => ids.includes(rule)) ?? [];
  return page ? el("a", { class: "cited", href: `${page}#${rule}` }, rule) : rule;
}

const linked = (text) => text.split(/\b([A-Z]{1,8}[0-9]{1,4})\b/).map((part, n) => (n % 2 ? link(part) : part));

// The sentence as children for an element. It may hold names, so only ids in brackets count.
export const cited = (text) => text.split(/(\([^()]*\))/).flatMap((part, n) => (n % 2 ? linked(part) : part));
