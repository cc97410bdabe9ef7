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
    Step,
    View,
    hookimpl,
    other_side,
    side_of,
)
from warband_rules import first_blood
from warband_rules.reported.form import report_inputs
from warband_rules.reported.prompts import new_twists, prompt_for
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
    markers, held = first_blood.markers_of(game), game.state(first_blood.State).holders
    # The same order in every round, and each chosen and then confirmed, as a die is.
    likely = [{}, *(dict.fromkeys(markers, side) for side in SIDES), dict(held)]
    reports = [Report(holders={**each}) for n, each in enumerate(likely) if each not in likely[:n]]
    full = _form(game, "Report losses and more", Report(holders={**held}), "Card by card")
    return [
        replace(full, steps=(Step(full.label, detail=full.detail),)),
        *(_quiet(game, r) for r in reports),
    ]


def _quiet(game: View, report: Report) -> Offer:
    words, scores = in_words(game, report), _scores(game, report)
    step = Step(words[0].upper() + words[1:], detail=scores)
    return Offer(f"Report: {words}", report, steps=(step,), detail=scores)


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
    return ", ".join(scores) or "no VP"


@hookimpl
def prompt(game: View, seat: str) -> str | None:
    return prompt_for(game, side_of(seat))


@hookimpl
def preview(game: View, action: Action) -> str | None:
    return (
        f"Once confirmed: {_scores(game, tidied(action))}" if isinstance(action, Report) else None
    )


@hookimpl
def announce(game: View) -> Sequence[str]:
    names = " and ".join(name for name, _ in new_twists(game))
    return [f"From this round: {names}."] * bool(names)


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
