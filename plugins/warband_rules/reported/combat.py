"""The combat stage: one player reports, and the other confirms (R0–R3)."""

from collections.abc import Sequence

from msgspec.structs import replace

from warband_core import (
    SIDES,
    Action,
    Event,
    Offer,
    Refusal,
    RoundFought,
    View,
    hookimpl,
    other_side,
    side_of,
)
from warband_rules import first_blood
from warband_rules.reported.form import report_inputs
from warband_rules.reported.report import (
    Confirm,
    Confirmed,
    Report,
    Reported,
    State,
    in_words,
    report_refusal,
    tidied,
)

ACTIONS = (Report, Confirm)


def _wants_report(game: View) -> bool:
    return game.fighting or game.state(first_blood.State).phase == "opening"


@hookimpl
def first_blood_reports_opening() -> bool:
    return True


@hookimpl
def waiting_for(game: View) -> Sequence[str]:
    pending = game.state(State).pending
    sides = [other_side(pending.by)] if pending else SIDES
    return [f"{side}1" for side in sides] if _wants_report(game) else ()


@hookimpl
def offers(game: View, seat: str) -> Sequence[Offer]:
    if seat not in waiting_for(game):
        return ()
    inputs = (*report_inputs(game),)
    if pending := game.state(State).pending:
        correction = replace(pending.report, vp={})
        return [
            Offer(f"Confirm: {in_words(game, pending.report)}", Confirm()),
            Offer(f"Report instead: {in_words(game, correction)}", correction, True, inputs=inputs),
        ]
    # The likeliest reports, so that a quiet round takes one tap.
    markers = first_blood.markers_of(game)
    likely = [dict(game.state(first_blood.State).holders), {}]
    likely += [dict.fromkeys(markers, side) for side in SIDES]
    reports = [Report(holders={**held}) for n, held in enumerate(likely) if held not in likely[:n]]
    return [Offer(f"Report: {in_words(game, r)}", r, True, inputs=inputs) for r in reports]


@hookimpl
def check(
    game: View, seat: str, action: Action, has_reason: bool, has_narration: bool
) -> Refusal | None:
    if not isinstance(action, ACTIONS):
        return None
    if not _wants_report(game):
        return Refusal("R1", "No round is being fought; report once one has begun")
    side, pending = side_of(seat), game.state(State).pending
    if pending and pending.by == side:
        theirs = f"Only {{{other_side(side)}}} can confirm or replace your report"
        return Refusal("R3", f"{theirs}; to change it yourself, undo it")
    if isinstance(action, Report):
        return report_refusal(game, action, has_reason or has_narration)
    return None if pending else Refusal("R3", "There is no report to confirm; make one")


@hookimpl
def decide(game: View, seat: str, action: Action) -> Sequence[Event] | None:
    if isinstance(action, Report):
        return [Reported(side_of(seat), tidied(action))]
    if not isinstance(action, Confirm) or not (pending := game.state(State).pending):
        return None
    report = pending.report
    net = {
        card: report.losses.get(card, 0) - report.returned.get(card, 0)
        for card in sorted(report.losses | report.returned)
    }
    holders = {marker: side for marker, side in report.holders.items() if side}
    fought = RoundFought(game.round, (), net, holders, report.vp, report.ends)
    return [Confirmed(side_of(seat)), fought]
