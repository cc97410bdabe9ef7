// A table's result: asks before one that looks like a slip or ends a game, and tells a player what
// came of their report. A form's data-result has the names of the table's players, by id.

import { say } from "../lib/notices.js";

// The table's two sides, each with what its VP field holds. A forfeit's form, and a confirmation, have no such fields.
function sidesOf({ dataset, elements }) {
  return Object.entries(JSON.parse(dataset.result)).map(([player, name]) => {
    const typed = elements[`vp.${player}`]?.value;
    return { player, name, typed, vp: Number(typed ?? 0) };
  });
}

// The question, if the VP do not bear out the choice.
function doubt(form, winner) {
  const [behind, leader] = sidesOf(form).sort((one, other) => one.vp - other.vp);
  if (winner === undefined || behind.vp === leader.vp || winner === leader.player) return null;
  const lead = `${leader.name} has ${leader.vp} VP to ${behind.vp}.`;
  return winner ? `Did ${behind.name} win with fewer VP? ${lead}` : `Was it a draw? ${lead}`;
}

// An empty field counts as 0, which the tiebreaks would notice before anybody else.
function oneVpMissing(form) {
  const empty = sidesOf(form).filter(({ typed }) => typed === "");
  return empty.length === 1 && `Did ${empty[0].name} score 0 VP? That field is empty.`;
}

// Under a margin table. A confirmation has the report in fixed fields.
function withoutVp(form, chosen) {
  const { dataset, elements } = form;
  if (!dataset.narrowest || elements.forfeit?.value === "true") return null;
  const [winner, vp] = elements.vp ? [JSON.parse(elements.winner.value), Object.values(JSON.parse(elements.vp.value))] : [chosen, sidesOf(form).map((side) => side.vp)];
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
function recording(form, winner) {
  if (winner === undefined || form.elements.forfeit?.value === "true") return "Record it";
  const sides = sidesOf(form);
  const [first, second] = sides[1].player === winner ? sides.reverse() : sides;
  const score = first.vp || second.vp ? ` ${first.vp}–${second.vp}` : "";
  return `Record: ${winner ? `${first.name} won` : "a draw"}${score}`;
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
