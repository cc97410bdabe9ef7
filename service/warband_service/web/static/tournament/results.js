// A table's result: asks before one that looks like a slip or ends a game, and tells a player what
// came of their report. A form's data-result has the names of the table's players, by id.

import { say } from "../lib/notices.js";

// The question, if the VP do not bear out the choice. A forfeit's form, and a confirmation, have no VP fields.
function doubt(form, winner) {
  const names = JSON.parse(form.dataset.result);
  const fields = Object.keys(names).map((player) => [player, form.elements[`vp.${player}`]]);
  if (!fields[0][1] || winner === undefined) return null;
  const [[, low], [leader, high]] = fields.map(([player, { value }]) => [player, Number(value)]).sort((a, b) => a[1] - b[1]);
  if (low === high || winner === leader) return null;
  const lead = `${names[leader]} has ${high} VP to ${low}.`;
  return winner ? `Did ${names[winner]} win with fewer VP? ${lead}` : `Was it a draw? ${lead}`;
}

// An empty field counts as 0, which the tiebreaks would notice before anybody else.
function oneVpMissing({ dataset, elements }) {
  const names = JSON.parse(dataset.result);
  const empty = Object.keys(names).filter((player) => elements[`vp.${player}`]?.value === "");
  return empty.length === 1 && `Did ${names[empty[0]]} score 0 VP? That field is empty.`;
}

// Under a margin table. A confirmation has the report in fixed fields.
function withoutVp({ dataset, elements }, chosen) {
  if (!dataset.narrowest || elements.forfeit?.value === "true") return null;
  const typed = () => Object.keys(JSON.parse(dataset.result)).map((player) => elements[`vp.${player}`].value);
  const [winner, vp] = elements.vp ? [JSON.parse(elements.winner.value), Object.values(JSON.parse(elements.vp.value))] : [chosen, typed()];
  return winner && !vp.some(Number) && `Was it a win with no VP? It then scores only ${dataset.narrowest}.`;
}

// Staff who contradict a player's report may be at the wrong table. Adding VP to it contradicts nothing.
function overruling({ dataset, elements }, winner) {
  if (!dataset.reported || winner === undefined) return null;
  const report = JSON.parse(dataset.reported);
  const retyped = ([player, vp]) => elements[`vp.${player}`] && Number(elements[`vp.${player}`].value) !== vp;
  const otherVp = Object.values(report.vp).some(Boolean) && Object.entries(report.vp).some(retyped);
  return (winner !== report.winner || otherVp) && dataset.overrule;
}

function winnerBy(button) {
  if (button.name === "winner") return button.value || null;
  const chosen = button.form.querySelector("[name=winner]:checked");
  return chosen ? JSON.parse(chosen.value) : undefined;
}

// Such as "Record: Ann won 9–3". A plain yes could be taken as agreeing with what the question quotes.
function recording({ dataset, elements }, winner) {
  if (winner === undefined || elements.forfeit?.value === "true") return "Record it";
  const names = JSON.parse(dataset.result);
  const players = Object.keys(names).sort((one, other) => (other === winner) - (one === winner));
  const vp = players.map((player) => Number(elements[`vp.${player}`]?.value ?? 0));
  const score = vp.some(Boolean) ? ` ${vp.join("–")}` : "";
  return `Record: ${winner ? `${names[winner]} won` : "a draw"}${score}`;
}

function poseQuestions(form) {
  const { endsGame, higherSeed } = form.dataset;
  for (const button of form.querySelectorAll("button:not(.dismiss)")) {
    const ending = endsGame && `End ${endsGame}? It is still being played here, and this result stops it.`;
    const winner = winnerBy(button);
    // A confirmation's winner is fixed, and its words already say what a draw does.
    const drawn = higherSeed && winner === null && form.elements.forfeit?.value !== "true";
    const seeding = drawn && `Is a draw right? In a cut, ${higherSeed} then wins as the higher seed.`;
    const question = [overruling(form, winner), oneVpMissing(form), doubt(form, winner), withoutVp(form, winner), seeding, ending].filter(Boolean).join(" ");
    if (question) Object.assign(button.dataset, { ask: question, yes: ending ? "End the game" : recording(form, winner) });
    else delete button.dataset.ask;
  }
}

const poseAll = () => document.querySelectorAll("[data-result]").forEach(poseQuestions);

poseAll();
document.addEventListener("redrawn", poseAll);
document.addEventListener("input", ({ target: { form } }) => form?.dataset.result && poseQuestions(form));

const OUTCOMES = {
  final: "The result is final.",
  pending: "Reported. Your opponent must confirm it.",
  disputed: "Your reports differ, so a judge has been called.",
};
const tellOutcome = ({ detail }) => say(OUTCOMES[detail.status]);

document.addEventListener("submit", ({ target }) => "report" in target.dataset && target.addEventListener("done", tellOutcome), true);
