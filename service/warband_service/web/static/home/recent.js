// The games and tournaments that this browser has opened. It holds no token.

const MOST = 12;

export function recent() {
  try {
    return JSON.parse(localStorage.getItem("recent")) ?? [];
  } catch {
    return [];
  }
}

export function noteVisit({ base, title, about, seats }) {
  if (!base || !title) return;
  const others = recent().filter((visit) => visit.base !== base);
  try {
    const visit = { base, title, about, seats, at: Date.now() };
    localStorage.setItem("recent", JSON.stringify([visit, ...others].slice(0, MOST)));
  } catch {
    // A private window keeps nothing.
  }
}
