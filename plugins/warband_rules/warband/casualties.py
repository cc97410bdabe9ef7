"""Units leaving the board, and the FURY that it earns (W10, W14, W23)."""

from collections import Counter

from warband_core import Event, View
from warband_rules.warband.events import FuryGained, Incapacitated, Removed
from warband_rules.warband.fury import fury_cap
from warband_rules.warband.state import State, Unit


def casualties(game: View) -> list[Event]:
    """The events for Units that should be off the board and are not yet.

    This reads the state and not the events, so it does not matter whose event felled a Unit.
    """
    conceded, leaving = game.conceded, []
    for unit in game.state(State).units.values():
        if (not unit.power or (conceded and unit.seat in conceded)) and not unit.fate:
            leaving.append(unit)
    if not leaving:
        return []
    departures = [Removed(u.id) if u.power else Incapacitated(u.id) for u in leaving]
    return [*departures, *_fury_earned(game, leaving)]


def _fury_earned(game: View, fallen: list[Unit]) -> list[FuryGained]:
    """W14, W16: one for each enemy incapacitated, as far as the cap allows."""
    units = game.state(State).units
    kills = Counter(
        u.felled_by for u in fallen if u.felled_by and units[u.felled_by].side != u.side
    )
    earned = []
    for victor_id, count in kills.items():
        victor = units[victor_id]
        amount = min(count, fury_cap(game, victor) - victor.fury)
        if victor.power and amount > 0:
            earned.append(FuryGained(victor_id, amount))
    return earned
