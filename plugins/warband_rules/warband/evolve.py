"""Folding events into the state. No rule is worked out here: events carry their outcomes."""

from collections.abc import Callable, Sequence
from typing import Any, Literal

from msgspec import UNSET
from msgspec.structs import replace

from warband_core import Event, RoundBegan, RoundFought
from warband_rules.warband import events as e
from warband_rules.warband.state import State

_LAST_TURN = 4


def fold(state: State, events: Sequence[Event]) -> State:
    draft = None
    for event in events:
        if step := _STEPS.get(type(event)):
            draft = draft or _Draft(state)
            step(draft, event)
    return draft.finish() if draft else state


class _Draft:
    """A mutable copy of the state, so that a run of any length copies the Units only once."""

    __slots__ = (
        "acting",
        "last_damage",
        "lost",
        "proposal",
        "proposers",
        "round",
        "turns_set",
        "units",
    )

    def __init__(self, state: State) -> None:
        self.round = state.round
        self.units = state.units.copy()
        self.turns_set = state.turns_set
        self.acting = state.acting
        self.lost = state.lost
        self.last_damage = state.last_damage
        self.proposal = state.proposal
        self.proposers = state.proposers or ()

    def finish(self) -> State:
        return State(
            self.round, self.units, self.turns_set, self.acting, self.lost, self.last_damage,
            self.proposal, self.proposers or UNSET,
        )  # fmt: skip

    def fielded(self, event: e.Fielded) -> None:
        self.units[event.unit.id] = event.unit

    def placed(self, event: e.Placed) -> None:
        self.units[event.unit] = replace(self.units[event.unit], zone=event.zone, lane=event.lane)

    def round_began(self, event: RoundBegan) -> None:
        self.round = event.number
        self.turns_set = False
        self.proposers = ()

    def set_turns(self, event: e.TurnsSet) -> None:
        units = self.units
        for turn, actions_by_unit in enumerate(event.turns, 1):
            for unit_id, actions in actions_by_unit.items():
                units[unit_id] = replace(
                    units[unit_id], turn=turn, actions=actions, played=(), struck_plain=False
                )
        self.turns_set = True
        self.acting = None

    def round_fought(self, event: RoundFought) -> None:
        # Another plugin's combat stage may report its losses in this event alone.
        for unit_id in event.destroyed:
            if unit_id in self.units and not self.units[unit_id].fate:
                self._fall(unit_id, "incapacitated")
                self.last_damage = self.round
        self.lost = ()
        self.acting = None

    def moved(self, event: e.Moved) -> None:
        unit = self.units[event.unit]
        self.units[unit.id] = replace(
            unit,
            actions=unit.actions - 1,
            zone=event.zone or unit.zone,
            lane=event.lane or unit.lane,
        )
        self.acting = unit.id if unit.actions > 1 else None

    def played(self, event: e.Played) -> None:
        unit, spent = self.units[event.unit], not (event.used_up or event.stays_ready)
        self.units[unit.id] = replace(
            unit,
            actions=unit.actions - 1,
            fury=unit.fury - event.fury,
            played=(*unit.played, event.card) if spent else unit.played,
            used_up=(*unit.used_up, event.card) if event.used_up else unit.used_up,
            struck_plain=unit.struck_plain or (event.plain and not event.stays_ready),
        )
        self.acting = unit.id if unit.actions > 1 else None

    def passed(self, event: e.Passed) -> None:
        self.units[event.unit] = replace(self.units[event.unit], actions=0)
        if self.acting == event.unit:
            self.acting = None

    def struck(self, event: e.Struck) -> None:
        if not event.damage:
            return
        self.last_damage = self.round
        if event.aim == "power":
            self._wound(event.target, event.damage, event.attacker)
        else:
            self._dent(event.target, event.damage)

    def power_lost(self, event: e.PowerLost) -> None:
        self._wound(event.unit, event.amount, event.by)

    def armour_lost(self, event: e.ArmourLost) -> None:
        self._dent(event.unit, event.amount)

    def healed(self, event: e.Healed) -> None:
        unit = self.units[event.unit]
        if not unit.fate:
            power = min(unit.max_power, unit.power + event.amount)
            self.units[unit.id] = replace(unit, power=power, felled_by=None)

    def mended(self, event: e.Mended) -> None:
        unit = self.units[event.unit]
        self.units[unit.id] = replace(unit, armour=min(unit.max_armour, unit.armour + event.amount))

    def bolstered(self, event: e.Bolstered) -> None:
        unit = self.units[event.unit]
        self.units[unit.id] = replace(
            unit, armour=unit.armour + event.amount, max_armour=unit.max_armour + event.amount
        )

    def fury_gained(self, event: e.FuryGained) -> None:
        unit = self.units[event.unit]
        self.units[unit.id] = replace(unit, fury=unit.fury + event.amount)

    def empowered(self, event: e.Empowered) -> None:
        unit = self.units[event.unit]
        if event.amount and not unit.fate:
            power, most = unit.power + event.amount, unit.max_power + event.amount
            self.units[unit.id] = replace(unit, power=power, max_power=most, felled_by=None)

    def fury_lost(self, event: e.FuryLost) -> None:
        unit = self.units[event.unit]
        self.units[unit.id] = replace(unit, fury=max(0, unit.fury - event.amount))

    def actions_gained(self, event: e.ActionsGained) -> None:
        unit = self.units[event.unit]
        if unit.zone and unit.lane and not unit.fate:
            # One that was fielded during the round has no turn yet.
            turn = unit.turn or _LAST_TURN
            self.units[unit.id] = replace(unit, actions=unit.actions + event.amount, turn=turn)

    def actions_lost(self, event: e.ActionsLost) -> None:
        unit = self.units[event.unit]
        self.units[unit.id] = replace(unit, actions=max(0, unit.actions - event.amount))
        if self.acting == unit.id and unit.actions <= event.amount:
            self.acting = None

    def card_spent(self, event: e.CardSpent) -> None:
        unit = self.units[event.unit]
        card = unit.card(event.card)
        if card is None or not (left := unit.cards.count(card) - unit.used_up.count(card.id)):
            return
        played, ready = unit.played, left > unit.played.count(card.id)
        if event.used_up:
            played = played if ready else _without(played, card.id)
            self.units[unit.id] = replace(unit, played=played, used_up=(*unit.used_up, card.id))
        elif ready:
            self.units[unit.id] = replace(unit, played=(*played, card.id))

    def card_restored(self, event: e.CardRestored) -> None:
        unit = self.units[event.unit]
        card = unit.card(event.card)
        if card and card.id in unit.used_up:
            self.units[unit.id] = replace(unit, used_up=_without(unit.used_up, card.id))
        elif card and card.id in unit.played:
            self.units[unit.id] = replace(unit, played=_without(unit.played, card.id))

    def lane_changed(self, event: e.LaneChanged) -> None:
        self.units[event.unit] = replace(self.units[event.unit], lane=event.lane)

    def shifted(self, event: e.Shifted) -> None:
        self.units[event.unit] = replace(self.units[event.unit], zone=event.zone)

    def incapacitated(self, event: e.Incapacitated) -> None:
        self._fall(event.unit, "incapacitated")

    def removed(self, event: e.Removed) -> None:
        self._fall(event.unit, "removed")

    def proposed(self, event: e.Proposed) -> None:
        self.proposal = event.consequence
        self.proposers += (event.consequence.seat,)

    def proposal_closed(self, event: e.ProposalClosed) -> None:
        self.proposal = UNSET
        if event.fate == "agreed":
            self.proposers = self.proposers[:-1]

    def _wound(self, unit_id: str, amount: int, by: str | None) -> None:
        unit = self.units[unit_id]
        if unit.power > amount:
            self.units[unit_id] = replace(unit, power=unit.power - amount)
        elif unit.power:
            self.units[unit_id] = replace(unit, power=0, felled_by=by)

    def _dent(self, unit_id: str, amount: int) -> None:
        unit = self.units[unit_id]
        self.units[unit_id] = replace(unit, armour=max(0, unit.armour - amount))

    def _fall(self, unit_id: str, fate: Literal["incapacitated", "removed"]) -> None:
        unit = self.units[unit_id]
        if not unit.fate:
            self.units[unit_id] = replace(unit, power=0, actions=0, fate=fate)
            self.lost += (unit_id,)
        if self.acting == unit_id:
            self.acting = None


def _without(cards: tuple[str, ...], copy: str) -> tuple[str, ...]:
    at = cards.index(copy)
    return cards[:at] + cards[at + 1 :]


_STEPS: dict[type[Event], Callable[[_Draft, Any], None]] = {
    e.Fielded: _Draft.fielded,
    e.Placed: _Draft.placed,
    RoundBegan: _Draft.round_began,
    e.TurnsSet: _Draft.set_turns,
    RoundFought: _Draft.round_fought,
    e.Moved: _Draft.moved,
    e.Played: _Draft.played,
    e.Passed: _Draft.passed,
    e.Struck: _Draft.struck,
    e.PowerLost: _Draft.power_lost,
    e.ArmourLost: _Draft.armour_lost,
    e.Healed: _Draft.healed,
    e.Mended: _Draft.mended,
    e.Bolstered: _Draft.bolstered,
    e.FuryGained: _Draft.fury_gained,
    e.ActionsGained: _Draft.actions_gained,
    e.ActionsLost: _Draft.actions_lost,
    e.CardRestored: _Draft.card_restored,
    e.CardSpent: _Draft.card_spent,
    e.Empowered: _Draft.empowered,
    e.FuryLost: _Draft.fury_lost,
    e.LaneChanged: _Draft.lane_changed,
    e.Shifted: _Draft.shifted,
    e.Incapacitated: _Draft.incapacitated,
    e.Removed: _Draft.removed,
    e.Proposed: _Draft.proposed,
    e.ProposalClosed: _Draft.proposal_closed,
}
