// Pairs round 5 with npm's tournament-pairings. Run it in the folder where that is installed.
// In: [{id, score, avoid, receivedBye, pairedUpDown}]. Out: {ms, pairs}.
import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

const { Swiss } = await import(pathToFileURL("node_modules/tournament-pairings/dist/index.js"));
const players = JSON.parse(readFileSync(0, "utf8"));
const began = performance.now();
const matches = Swiss(players, 5);
const ms = performance.now() - began;
console.log(JSON.stringify({ ms, pairs: matches.map((match) => [match.player1, match.player2]) }));
