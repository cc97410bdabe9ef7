"""The board (W3) and what stands beside it, as scenes."""

from collections.abc import Iterator

from warband_core import Cell, Counter, Facts, Grid, Heading, Piece, Scene, View, other_side
from warband_rules.warband.board import LANES, ZONES
from warband_rules.warband.cards import Card
from warband_rules.warband.fury import fury_cap
from warband_rules.warband.state import State, Unit
from warband_rules.warband.turns import TURN_NAMES, aggressor, units_to_act


def picture(game: View) -> list[Scene]:
    to_act = [] if game.result else units_to_act(game)
    return [_board(game, to_act), Facts("Battle", tuple(_facts(game, to_act)))]


def _board(game: View, to_act: list[Unit]) -> Grid:
    """The Aggressor has the left half, and the two halves meet at CLOSE."""
    left, right = aggressor(game), other_side(aggressor(game))
    columns = [(left, zone) for zone in reversed(ZONES)] + [(right, zone) for zone in ZONES]
    active = {unit.id for unit in to_act}
    pieces: dict[tuple[int, int], list[Piece]] = {}
    for unit in game.state(State).units.values():
        if unit.power and unit.zone and unit.lane:
            place = LANES.index(unit.lane), columns.index((unit.side, unit.zone))
            pieces.setdefault(place, []).append(_piece(game, unit, unit.id in active))
    return Grid(
        title="Warband",
        rows=tuple(lane.upper() for lane in LANES),
        columns=tuple(zone.upper() for _, zone in columns),
        cells=tuple(Cell(*place, tuple(pieces[place])) for place in sorted(pieces)),
        headings=(Heading("AGGRESSOR", len(ZONES), left), Heading("DEFENDER", len(ZONES), right)),
    )


def _piece(game: View, unit: Unit, active: bool) -> Piece:
    counters = (
        Counter("POWER", unit.power, unit.max_power),
        Counter("ARMOUR", unit.armour, unit.max_armour),
        Counter("FURY", unit.fury, fury_cap(game, unit)),
    )
    notes = tuple(
        _note(unit, card, unit.cards[:n].count(card)) for n, card in enumerate(unit.cards)
    )
    return Piece(unit.id, unit.side, unit.title, counters, notes, active)


def _note(unit: Unit, card: Card, earlier_copies: int) -> str:
    if unit.used_up.count(card.id) > earlier_copies:
        return f"{card.name} (used up)"
    if unit.played.count(card.id) > earlier_copies:
        return f"{card.name} (played)"
    return card.name


def _facts(game: View, to_act: list[Unit]) -> Iterator[tuple[str, str]]:
    units = game.state(State).units.values()
    yield "Round", str(game.round or "not begun")
    if to_act:
        yield "Turn", TURN_NAMES[to_act[0].turn]
        yield "To act", ", ".join(f"{_owned(unit)} ({unit.actions} left)" for unit in to_act)
    groups = {
        "To be placed": [unit for unit in units if unit.power and not unit.zone],
        "Incapacitated": [unit for unit in units if not unit.power and unit.fate != "removed"],
        "Removed": [unit for unit in units if unit.fate == "removed"],
    }
    for name, group in groups.items():
        if group:
            yield name, ", ".join(map(_owned, group))


def _owned(unit: Unit) -> str:
    return f"{{{unit.seat}}}'s {unit.title}"
