// Times our client and the peer's alike. Each line of JSON on stdin gets one in answer:
// {seat: N} starts N games, {play: N} plays N actions in each at once, and any other is for `start`.
const { createInterface } = require('node:readline');

async function runRounds({ start, seat, play, leave }) {
  let games = [];
  async function answer(asked) {
    if (asked.seat) {
      games.forEach(leave);
      games = await Promise.all(Array.from({ length: asked.seat }, (_, index) => seat(index)));
      return {};
    }
    if (!asked.play) return (await start(asked)) ?? {};
    const ms = [], began = performance.now();
    await Promise.all(games.map((game) => play(game, asked.play, ms)));
    const rate = ms.length / (performance.now() - began) * 1000;
    return { rate, p99: ms.sort((a, b) => a - b)[Math.floor(ms.length * 0.99)] };
  }
  for await (const line of createInterface({ input: process.stdin })) {
    const patience = setTimeout(() => { throw new Error('timed out'); }, 240_000);
    console.log(JSON.stringify(await answer(JSON.parse(line))));
    clearTimeout(patience);
  }
  process.exit();
}
module.exports = { runRounds };
