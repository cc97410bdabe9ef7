// The page's one connection to its log: a WebSocket, or server-sent events where a proxy lets none through.

// The network's failure, as against an error in the page.
export class Unreachable extends Error {}

let socket = null;
let events = null;
let lastId = 0;
const unanswered = new Map();

// `address` is the socket's. `heard(entry)` and `lost(status)` are called until `hangUp`.
export function listen(address, after, { heard, lost }) {
  const url = new URL(address, location.href);
  function byEvents() {
    hangUp();
    url.pathname = url.pathname.replace(/socket$/, "stream");
    url.searchParams.set("after", after);
    events = Object.assign(new EventSource(url), {
      onmessage: ({ data }) => heard(JSON.parse(data)),
      onerror: () => lost(),
    });
  }
  try {
    socket = new WebSocket(url.href.replace(/^http/, "ws"));
  } catch {
    return byEvents(); // Older Safari does not count a socket among the page's own addresses.
  }
  socket.onclose = byEvents;
  socket.onopen = () => {
    socket.onclose = ({ code }) => lost(code - 4000);
    socket.send(JSON.stringify({ after }));
  };
  socket.onmessage = ({ data }) => {
    const { entry, id, ...answer } = JSON.parse(data);
    if (entry) heard(entry);
    else unanswered.get(id)?.resolve(answer);
  };
}

export function hangUp() {
  const closing = socket;
  if (closing) {
    closing.onclose = closing.onmessage = null;
    // To close one that is still opening would be logged as an error.
    closing.onopen = () => closing.close();
    if (closing.readyState === WebSocket.OPEN) closing.close();
  }
  events?.close();
  socket = events = null;
  unanswered.forEach(({ reject }) => reject(new Unreachable()));
}

// Whether the open socket takes what would be posted to this address: the same game, as the same seat.
export function carries(address) {
  if (socket?.readyState !== WebSocket.OPEN) return false;
  const { pathname, search } = new URL(socket.url);
  return address === pathname.replace(/socket$/, "actions") + search;
}

// Gives the answer to one message, within `timeout` milliseconds.
export function exchange(message, timeout) {
  const id = ++lastId;
  let timer;
  return new Promise((resolve, reject) => {
    unanswered.set(id, { resolve, reject });
    timer = setTimeout(() => reject(new Unreachable()), timeout);
    socket.send(JSON.stringify({ ...message, id }));
  }).finally(() => {
    clearTimeout(timer);
    unanswered.delete(id);
  });
}
