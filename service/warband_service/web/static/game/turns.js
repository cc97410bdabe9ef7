// Whom games wait for, asked without opening them.

import { ask } from "../lib/api.js";

// Gives {id: {due, over, rematch}}, or {} if the host cannot be reached.
export async function turnsOf(ids) {
  if (!ids.length) return {};
  const query = new URLSearchParams(ids.map((id) => ["game", id]));
  return (await ask("GET", `/turns?${query}`, undefined, { tries: 1 })).answer ?? {};
}
