// Drives Warband as peer/live.js drives boardgame.io: each game has two seated players who listen,
// and one action in flight. An action counts once its answer AND both listeners' events are in.
// Reads {ports, games, rounds, terms, actions} on stdin, and prints one JSON line.
const net = require('node:net');
const { once } = require('node:events');
const { ports, games, rounds, terms, actions } = JSON.parse(require('node:fs').readFileSync(0));
const median = (xs) => [...xs].sort((a, b) => a - b)[xs.length >> 1];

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

async function listener(port, path, token) {
  const socket = await connect(port), heard = { socket, seq: -1, waiting: null };
  let rest = '';
  socket.on('data', (data) => {
    const events = (rest + data).split('\n\n');
    rest = events.pop();
    for (const event of events) {
      const at = event.indexOf('\ndata: ');
      if (at >= 0) heard.seq = JSON.parse(event.slice(at + 7)).seq;
    }
    heard.waiting?.();
  });
  socket.write(`${head('GET', `${path}/stream`, token)}\r\n`);
  heard.reaches = (seq) => new Promise((done) => (heard.waiting = () => heard.seq >= seq && done())());
  return heard;
}

// With two nodes a game's actions go to one, and one of its listeners to each.
async function seat(index) {
  const port = (n) => ports[(index + n) % ports.length], { socket, post } = await poster(port(0));
  const { id, tokens } = await post('/v1/games', null, terms), path = `/v1/games/${id}`;
  const listeners = [await listener(port(0), path, tokens.a1), await listener(port(1), path, tokens.b1)];
  return { path, tokens, post, listeners, sockets: [socket, ...listeners.map((l) => l.socket)] };
}

async function play({ path, tokens, post, listeners }, latencies) {
  for (const [after, [by, action]] of actions.entries()) {
    const sent = performance.now();
    const { seq, receipt } = await post(`${path}/actions`, tokens[by], { action, after });
    if (!receipt) throw new Error('no receipt');
    await Promise.all(listeners.map((each) => each.reaches(seq)));
    latencies.push(performance.now() - sent);
  }
}

async function main() {
  setTimeout(() => { throw new Error('timed out'); }, 240_000);
  const runs = [];
  for (let round = 0; round <= rounds; round++) {
    const seated = await Promise.all(Array.from({ length: games }, (_, n) => seat(n))), ms = [];
    const began = performance.now();
    await Promise.all(seated.map((game) => play(game, ms)));
    const rate = ms.length / (performance.now() - began) * 1000;
    ms.sort((a, b) => a - b);
    if (round) runs.push({ rate, p99: ms[Math.floor(ms.length * 0.99)] }); // the first warms up
    seated.forEach((game) => game.sockets.forEach((socket) => socket.destroy()));
  }
  const mid = (key) => median(runs.map((run) => run[key]));
  console.log(JSON.stringify({ moves_per_s_median: mid('rate'), p99_ms: mid('p99') }));
  process.exit();
}
main();
