"""A short form for each kind of consequence, and the answers to an open one."""

from collections.abc import Iterable, Iterator

from warband_core import Action, Choice, Count, Offer, Proposal, View, side_of
from warband_rules.warband.board import LANE_MEANINGS, LANES, ZONES
from warband_rules.warband.cards import Content
from warband_rules.warband.consequences.actions import (
    MOST_POWER,
    Agree,
    Decline,
    Propose,
    ProposeArrival,
    Withdraw,
)
from warband_rules.warband.consequences.referee import arriving_unit, seats_playing, why_not_now
from warband_rules.warband.consequences.wording import in_words
from warband_rules.warband.options import Options
from warband_rules.warband.state import State, Unit
from warband_rules.warband.titles import owned_titles


def open_proposal(game: View) -> Proposal | None:
    if not (consequence := game.state(State).proposal):
        return None
    return Proposal(consequence.seat, in_words(game, consequence), Agree(), Decline(), Withdraw())


def consequence_offers(game: View, seat: str) -> list[Offer]:
    if not game.options(Options).consequences:
        return []
    if proposal := open_proposal(game):
        return _answers(proposal, seat)
    return [] if why_not_now(game, seat) else [*_changes(game, seat), *_arrival(game, seat)]


def _answers(proposal: Proposal, seat: str) -> list[Offer]:
    group = f"{{{proposal.seat}}}'s proposal"
    if side_of(seat) == side_of(proposal.seat):
        return [Offer("Withdraw it", proposal.withdraw, group=group)] * (seat == proposal.seat)
    return [
        Offer("Agree to it", proposal.agree, detail=proposal.text, group=group),
        Offer("Decline it", proposal.decline, group=group),
    ]


def _form(label: str, suggested: Action, inputs: Iterable[Choice | Count]) -> Offer:
    return Offer(
        label,
        suggested,
        open_ended=True,
        needs_narration=True,
        inputs=tuple(inputs),
        opens_form=True,
        group="Propose a consequence",
    )


def _changes(game: View, seat: str) -> Iterator[Offer]:
    """A suggestion must be legal, so each starts with one Unit: the proposer's, if it stands."""
    standing = [unit for unit in game.state(State).units.values() if unit.power and unit.zone]
    if not standing:
        return
    titles, first = owned_titles(game), min(standing, key=lambda unit: unit.seat != seat)

    def amount(change: str, unit: Unit, most: int) -> Count:
        return Count((change, unit.id), f"{titles[unit.id]} (has {unit.power})", 0, most)

    def place(unit: Unit) -> Choice:
        zones = ((zone if zone != unit.zone else None, zone.upper()) for zone in ZONES)
        return Choice(
            ("move", unit.id), f"{titles[unit.id]} (in {str(unit.zone).upper()})", tuple(zones)
        )

    losses = (amount("lose", unit, min(unit.power, MOST_POWER)) for unit in standing)
    yield _form("Units lose POWER", Propose(lose={first.id: 1}), losses)
    gains = (amount("gain", unit, MOST_POWER) for unit in standing)
    yield _form("Units gain POWER", Propose(gain={first.id: 1}), gains)
    stay = dict.fromkeys(unit.id for unit in standing)
    moving = Propose(move=stay | {first.id: "far" if first.zone == "near" else "near"})
    yield _form("Units move", moving, map(place, standing))


def _arrival(game: View, seat: str) -> Iterator[Offer]:
    tries = (
        ProposeArrival(loadout, "far", "slow", seat) for loadout in game.content(Content).loadouts
    )
    legal = {
        each: unit for each in tries if isinstance(unit := arriving_unit(game, seat, each), Unit)
    }
    if not legal:
        return
    loadouts = tuple((each.loadout, unit.name) for each, unit in legal.items())
    totals = tuple(f"POWER {unit.power}, ARMOUR {unit.armour}" for unit in legal.values())
    lanes = tuple((lane, lane.upper()) for lane in LANES)
    inputs = (
        Choice(("loadout",), "Who", loadouts, details=totals),
        Choice(("seat",), "Played by", tuple((s, f"{{{s}}}") for s in seats_playing(game))),
        Choice(("zone",), "Zone", tuple((zone, zone.upper()) for zone in ZONES)),
        Choice(("lane",), "Lane", lanes, details=tuple(LANE_MEANINGS.values())),
    )
    yield _form("A Unit arrives", next(iter(legal)), inputs)
