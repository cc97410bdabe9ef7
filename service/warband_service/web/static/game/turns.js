// Whom games wait for, asked without opening them.

import { ask } from "../lib/api.js";

// Gives {id: {due, over, rematch, about}}, or {} if the host cannot be reached.
export async function turnsOf(ids, tournaments = []) {
  if (!ids.length && !tournaments.length) return {};
  const query = new URLSearchParams([...ids.map((id) => ["game", id]), ...tournaments.map((id) => ["tournament", id])]);
  return (await ask("GET", `/turns?${query}`, undefined, { tries: 1 })).answer ?? {};
}
