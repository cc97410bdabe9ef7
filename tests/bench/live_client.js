// Drives Warband as peer/live.js drives boardgame.io: each game has two seated players who listen,
// and one action in flight. An action counts once its answer AND both listeners' events are in.
// Each player has one WebSocket; or, `over` "http", a stream, with the actions as requests.
// Each line on stdin gets one back: first {ports, terms, actions, over}, then as for the peer.
const net = require('node:net');
const { once } = require('node:events');
const { runRounds } = require('./peer/rounds');
let ports, terms, actions, over;

async function connect(port) {
  const socket = net.connect({ port, host: '127.0.0.1', noDelay: true }).setEncoding('latin1');
  await once(socket, 'connect');
  return socket;
}

const head = (method, path, token) =>
  `${method} ${path} HTTP/1.1\r\nHost: bench\r\n${token ? `Authorization: Bearer ${token}\r\n` : ''}`;

// Node's own HTTP client would cost more time than the server, on the same two cores.
async function poster(port) {
  const socket = await connect(port);
  let seen = '', answered;
  socket.on('data', (data) => {
    seen += data;
    const start = seen.indexOf('\r\n\r\n') + 4, length = /content-length: (\d+)/i.exec(seen);
    if (start < 4 || seen.length < start + Number(length[1])) return;
    if (!seen.startsWith('HTTP/1.1 2')) throw new Error(seen);
    const body = JSON.parse(seen.slice(start));
    seen = '';
    answered(body);
  });
  const post = (path, token, value) => new Promise((done) => {
    const body = JSON.stringify(value);
    answered = done;
    socket.write(`${head('POST', path, token)}Content-Length: ${body.length}\r\n\r\n${body}`);
  });
  return { socket, post };
}

function hearing(socket) {
  const heard = { socket, seq: -1, waiting: null };
  heard.reaches = (seq) => new Promise((done) => (heard.waiting = () => heard.seq >= seq && done())());
  return heard;
}

async function byHttp(port, path, token, post) {
  const socket = await connect(port), player = hearing(socket);
  let rest = '';
  socket.on('data', (data) => {
    const events = (rest + data).split('\n\n');
    rest = events.pop();
    for (const event of events) {
      const at = event.indexOf('\ndata: ');
      if (at >= 0) player.seq = JSON.parse(event.slice(at + 7)).seq;
    }
    player.waiting?.();
  });
  socket.write(`${head('GET', `${path}/stream`, token)}\r\n`);
  player.act = (body) => post(`${path}/actions`, token, body);
  return player;
}

// Node 20 has no WebSocket client. Frames here are whole and under 64 KiB, and their mask is zero.
async function bySocket(port, path, token) {
  const socket = await connect(port), player = hearing(socket), TEXT = 0x81, PING = 0x89, PONG = 0x8a;
  const key = `Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: ${'A'.repeat(22)}==`;
  socket.write(`${head('GET', `${path}/socket`)}Upgrade: websocket\r\nConnection: Upgrade\r\n${key}\r\n\r\n`);
  await once(socket, 'data');
  const send = (kind, text) => {
    const size = text.length < 126 ? [0x80 | text.length] : [0xfe, text.length >> 8, text.length & 255];
    socket.write(String.fromCharCode(kind, ...size, 0, 0, 0, 0) + text, 'latin1');
  };
  let rest = '', answered;
  socket.on('data', (data) => {
    for (rest += data; rest.length >= 4;) {
      const [kind, short, high, low] = [0, 1, 2, 3].map((at) => rest.charCodeAt(at));
      if (short > 126) throw new Error('a frame is too long');
      const [start, end] = short < 126 ? [2, 2 + short] : [4, 4 + high * 256 + low];
      if (rest.length < end) break;
      const text = rest.slice(start, end), message = kind === PING ? null : JSON.parse(text);
      rest = rest.slice(end);
      if (!message) send(PONG, text);
      else if (message.problem) throw new Error(text);
      else if (message.entry) player.seq = message.entry.seq;
      else answered(message);
    }
    player.waiting?.();
  });
  send(TEXT, JSON.stringify({ token }));
  player.act = (body) => new Promise((done) => {
    answered = done;
    send(TEXT, JSON.stringify({ id: body.after, ...body }));
  });
  return player;
}

// With two nodes, a game has a player on each.
async function seat(index) {
  const port = (n) => ports[(index + n) % ports.length], { socket, post } = await poster(port(0));
  const { id, tokens } = await post('/v1/games', null, terms), path = `/v1/games/${id}`;
  const join = over === 'http' ? byHttp : bySocket;
  const a1 = await join(port(0), path, tokens.a1, post), b1 = await join(port(1), path, tokens.b1, post);
  return { players: { a1, b1 }, sockets: [socket, a1.socket, b1.socket] };
}

async function play({ players }, length, latencies) {
  for (const [after, [by, action]] of actions.slice(0, length).entries()) {
    const sent = performance.now();
    const { seq, receipt } = await players[by].act({ action, after });
    if (!receipt) throw new Error('no receipt');
    await Promise.all([players.a1.reaches(seq), players.b1.reaches(seq)]);
    latencies.push(performance.now() - sent);
  }
}

runRounds({
  start: (given) => void ({ ports, terms, actions, over } = given),
  seat,
  play,
  leave: ({ sockets }) => sockets.forEach((socket) => socket.destroy()),
});
