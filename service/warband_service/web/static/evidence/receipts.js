// Every receipt that this browser has seen. A newer one never replaces an older one, since a
// host that rewrites the past contradicts only the older.

const unsaved = new Set(); // Where storage is refused, they last as long as the page does.

const settled = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

let opening;

async function store(mode) {
  if (!opening) {
    const request = indexedDB.open("warband", 1);
    request.onupgradeneeded = () =>
      request.result.createObjectStore("receipts", { keyPath: "note" }).createIndex("log", "log");
    opening = settled(request);
  }
  return (await opening).transaction("receipts", mode).objectStore("receipts");
}

const logOf = (note) => note.split("\n")[0].split("/").pop();
const sizeOf = (note) => Number(note.split("\n")[1]);

export async function keepReceipt(note) {
  if (typeof note !== "string" || !note) return;
  try {
    await settled((await store("readwrite")).put({ note, log: logOf(note) }));
  } catch {
    unsaved.add(note);
  }
}

export async function receiptsOf(logs) {
  const notes = new Set([...unsaved].filter((note) => logs.includes(logOf(note))));
  try {
    for (const log of logs) {
      const kept = await settled((await store("readonly")).index("log").getAll(log));
      kept.forEach(({ note }) => notes.add(note));
    }
  } catch {
    // Only those of this visit, then.
  }
  return [...notes].sort((one, other) => sizeOf(one) - sizeOf(other));
}
