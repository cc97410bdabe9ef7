// The games and tournaments that this browser has opened. It holds no token.

import { onDevice } from "../lib/storage.js";

const MOST = 12;

export const recent = () => JSON.parse(onDevice.get("recent")) ?? [];

export function noteVisit({ base, title, about, seats }) {
  if (!base || !title) return;
  const others = recent().filter((visit) => visit.base !== base);
  const visit = { base, title, about, seats, at: Date.now() };
  onDevice.set("recent", JSON.stringify([visit, ...others].slice(0, MOST)));
}

export function forgetVisit(base) {
  onDevice.set("recent", JSON.stringify(recent().filter((visit) => visit.base !== base)));
}
