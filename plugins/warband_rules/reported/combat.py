"""The combat stage: one player reports, and the other confirms (R0–R3)."""

from collections.abc import Sequence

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
from warband_rules.reported.prompts import prompt_for
from warband_rules.reported.report import (
    Confirm,
    Confirmed,
    Report,
    Reported,
    State,
    gains,
    in_words,
    needs_reason,
    net_losses,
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
    if pending := game.state(State).pending:
        report = pending.report
        return [
            Offer(f"Confirm: {in_words(game, report)}", Confirm(), detail=_scores(game, report)),
            _form(game, "Report instead", report, f"Starts from {{{pending.by}}}'s report"),
        ]
    # The likeliest reports, so that a quiet round takes one tap.
    markers = first_blood.markers_of(game)
    likely = [dict(game.state(first_blood.State).holders), {}]
    likely += [dict.fromkeys(markers, side) for side in SIDES]
    reports = [Report(holders={**held}) for n, held in enumerate(likely) if held not in likely[:n]]
    quiet = [Offer(f"Report: {in_words(game, r)}", r, detail=_scores(game, r)) for r in reports]
    full = _form(game, "Report losses and more", reports[0], "Count the Warriors lost by each card")
    return [full, *quiet] if game.round else [*quiet, full]


def _form(game: View, label: str, start: Report, detail: str) -> Offer:
    inputs = (*report_inputs(game, start),)
    return Offer(
        label,
        start,
        open_ended=True,
        needs_narration=needs_reason(game, start),
        inputs=inputs,
        detail=detail,
        opens_form=True,
    )


def _scores(game: View, report: Report) -> str:
    scores = [f"{{{side}}} {vp:+} VP" for side, vp in gains(game, report).items() if vp]
    return ", ".join(scores) or "Nobody scores"


@hookimpl
def prompt(game: View, seat: str) -> str | None:
    return prompt_for(game, side_of(seat))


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
    holders = {marker: side for marker, side in report.holders.items() if side}
    fought = RoundFought(game.round, (), net_losses(report), holders, report.vp, report.ends)
    return [Confirmed(side_of(seat)), fought]
