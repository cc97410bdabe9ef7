"""A round report, and when it is in order (R2)."""

from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from warband_core import (
    SIDES,
    Action,
    Event,
    Name,
    Refusal,
    Side,
    Value,
    View,
    as_id,
    choose_from,
    other_side,
)
from warband_rules import first_blood

MOST_VP = 1000

Count = Annotated[int, Meta(ge=0, le=1000)]


class Report(Action, tag="reported.report"):
    """What happened in this round, or before the first on an untracked table."""

    losses: dict[Name, Count] = {}
    """Warriors lost, by Command Card."""
    returned: dict[Name, Count] = {}
    """Warriors who came back, by Command Card."""
    holders: dict[Name, Side | None] = {}
    """Who holds each marker; leave out one that nobody holds."""
    vp: dict[Side, Annotated[int, Meta(ge=-MOST_VP, le=MOST_VP)]] = {}
    """Any other VP. The request must give a `reason`, unless it replaces a report of them."""
    ends: bool = False
    """Whether the game ends now."""


def tidied(report: Report) -> Report:
    """With ids as the game has them, and without what changes nothing."""
    return replace(
        report,
        losses={as_id(card): n for card, n in sorted(report.losses.items()) if n},
        returned={as_id(card): n for card, n in sorted(report.returned.items()) if n},
        holders={as_id(marker): side for marker, side in sorted(report.holders.items()) if side},
        vp={side: vp for side, vp in sorted(report.vp.items()) if vp},
    )


class Confirm(Action, tag="reported.confirm"):
    pass


class Reported(Event, tag="reported.reported"):
    by: Side
    report: Report


class Confirmed(Event, tag="reported.confirmed"):
    by: Side


class State(Value):
    pending: Reported | None = None
    """The report that waits for the opponent."""


def report_refusal(game: View, given: Report, explained: bool) -> Refusal | None:
    table, markers, report = (
        game.state(first_blood.State),
        first_blood.markers_of(game),
        tidied(given),
    )
    for ids, known, what in (
        (given.losses, table.cards, "Command Card"),
        (given.returned, table.cards, "Command Card"),
        (given.holders, markers, "marker"),
    ):
        if len(set(map(as_id, ids))) < len(ids):
            return Refusal("R2", f"A {what} is named twice; name each once")
        for name in ids:
            if as_id(name) not in known:
                return Refusal("R2", f"There is no {what} '{name}'; {choose_from(name, known)}")
    for card in table.cards.values():
        lost, title = report.losses.get(card.id, 0), first_blood.owned_title(game, card.id)
        if lost > card.remaining:
            fewer = f"{title} has only {card.remaining} left, and cannot lose {lost}"
            return Refusal("R2", f"{fewer}; lower `losses.{card.id}`")
        profile = table.profile_of(card)
        missing = (profile.warriors if profile else 0) - card.remaining + lost
        if report.returned.get(card.id, 0) > missing:
            return Refusal("R2", f"{title} has lost only {missing}; lower `returned.{card.id}`")
    if needs_reason(game, report) and not explained:
        return Refusal("R2", "Give a reason, to say what the other VP are for")
    return None


def needs_reason(game: View, report: Report) -> bool:
    """From version 2, a replacement may keep the other VP that were reported, with their reason."""
    pending = game.state(State).pending
    explained = pending.report.vp if pending and game.version("reported") != 1 else {}
    return not report.vp.items() <= explained.items()


def in_words(game: View, report: Report) -> str:
    def warriors(verb: str, counts: dict[str, int]) -> list[str]:
        return [f"{first_blood.owned_title(game, card)} {verb} {n}" for card, n in counts.items()]

    parts = warriors("lost", report.losses) or ["no losses"]
    parts += warriors("regained", report.returned)
    for side in SIDES:
        held = [marker for marker, holder in report.holders.items() if holder == side]
        titles = " and ".join(first_blood.marker_title(game, marker) for marker in held)
        parts += [f"{{{side}}} holds {titles}"] * bool(held)
    if first_blood.markers_of(game) and not report.holders:
        parts.append("no marker held")
    parts += [f"{vp} other VP to {{{side}}}" for side, vp in report.vp.items()]
    return "; ".join(parts + ["the game ends"] * report.ends)


def changes(game: View, old: Report, new: Report) -> list[str]:
    """Where a correction differs from the report that it replaces."""

    def holder(report: Report, marker: str) -> str:
        return f"{{{side}}}" if (side := report.holders.get(marker)) else "nobody"

    found = [
        f"{first_blood.owned_title(game, card)} {verb} {now.get(card, 0)}, not {was.get(card, 0)}"
        for verb, was, now in (
            ("lost", old.losses, new.losses),
            ("regained", old.returned, new.returned),
        )
        for card in sorted(was | now)
        if was.get(card) != now.get(card)
    ]
    found += [
        f"{holder(new, marker)} holds {first_blood.marker_title(game, marker)}, "
        f"where it was {holder(old, marker)}"
        for marker in first_blood.markers_of(game)
        if old.holders.get(marker) != new.holders.get(marker)
    ]
    found += [
        f"{new.vp.get(side, 0)} other VP to {{{side}}}, not {old.vp.get(side, 0)}"
        for side in SIDES
        if old.vp.get(side) != new.vp.get(side)
    ]
    return found + ["the game ends" if new.ends else "the game goes on"] * (old.ends != new.ends)


def net_losses(report: Report) -> dict[str, int]:
    return {
        card: report.losses.get(card, 0) - report.returned.get(card, 0)
        for card in sorted(report.losses | report.returned)
    }


def gains(game: View, report: Report) -> dict[Side, int]:
    """The VP that each side gets once this report is confirmed."""
    cards, vp = game.state(first_blood.State).cards, dict.fromkeys(SIDES, 0) | report.vp
    for card, lost in net_losses(report).items():
        if lost >= cards[card].remaining > 0:
            enemy = other_side(cards[card].side)
            vp[enemy] += first_blood.vp_for(game, enemy, "kill", card)
    for marker, holder in report.holders.items():
        if holder:
            vp[holder] += first_blood.vp_for(game, holder, "marker", marker)
    return vp
