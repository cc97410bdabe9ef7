"""The board (W3) and what stands beside it, as scenes."""

from collections.abc import Iterator

from msgspec.structs import replace

from warband_core import Cell, Counter, Face, Facts, Grid, Piece, Scene, View
from warband_rules.warband.board import LANE_MEANINGS, LANES
from warband_rules.warband.cards import Card
from warband_rules.warband.faces import loadout_icon
from warband_rules.warband.fury import fury_cap
from warband_rules.warband.hand import held_face
from warband_rules.warband.layout import cell_of, rows_of
from warband_rules.warband.options import Options
from warband_rules.warband.state import State, Unit
from warband_rules.warband.titles import owned_titles, short_titles
from warband_rules.warband.turns import aggressor, units_to_act

_UNPLACED = "To be placed"
_POWER = "Its life, and the strength of its strikes. At 0 it is incapacitated."
_ARMOUR = "Taken off the strength of each strike at its POWER."
_FURY = "Earned by felling an enemy. Each one spent adds 1 to a strike."


def picture(game: View) -> list[Scene]:
    to_act = [] if game.result else units_to_act(game)
    titles, active = short_titles(game), {unit.id for unit in to_act}
    pieces = {
        unit.id: _piece(game, unit, titles[unit.id], unit.id in active)
        for unit in game.state(State).units.values()
    }
    return [_board(game, pieces), Facts("Battle", tuple(_facts(game, to_act)))]


def _board(game: View, pieces: dict[str, Piece]) -> Grid:
    """W6, W25: a zone that both sides share is drawn once, so distance is counted in rows.

    The fallen lie where they fell, so that no other piece moves.
    """
    cells: dict[tuple[int, int], list[Piece]] = {}
    for unit in game.state(State).units.values():
        if unit.zone and unit.lane:
            place = cell_of(game, unit.side, unit.zone, unit.lane)
            cells.setdefault(place, []).append(pieces[unit.id])
    unplaced = tuple(pieces[unit.id] for unit in dict(_out_of_play(game)).get(_UNPLACED, ()))
    return Grid(
        title="Warband",
        rows=tuple(rows_of(game)),
        columns=tuple(lane.upper() for lane in LANES),
        cells=tuple(Cell(*place, tuple(cells[place])) for place in sorted(cells)),
        row_details=tuple(rows_of(game).values()),
        column_details=tuple(LANE_MEANINGS.values()),
        beside=((_UNPLACED, unplaced),) if unplaced else (),
    )


def _out_of_play(game: View) -> list[tuple[str, list[Unit]]]:
    units = game.state(State).units.values()
    groups = {
        _UNPLACED: [unit for unit in units if unit.power and not unit.lane],
        "Incapacitated": [unit for unit in units if not unit.power and unit.fate != "removed"],
        "Removed": [unit for unit in units if unit.fate == "removed"],
    }
    return [(name, group) for name, group in groups.items() if group]


def _piece(game: View, unit: Unit, title: str, active: bool) -> Piece:
    counters = (
        Counter("POWER", unit.power, unit.max_power, "heart", _POWER),
        Counter("ARMOUR", unit.armour, unit.max_armour, "shield", _ARMOUR),
        Counter("FURY", unit.fury, fury_cap(game, unit), "flame", _FURY),
    )
    cards = tuple(_face(game, unit, c, unit.cards[:n].count(c)) for n, c in enumerate(unit.cards))
    notes = tuple(f"{c.title} ({c.spent.lower()})" if c.spent else c.title for c in cards)
    icon = loadout_icon(game, unit.cards) if unit.power else "skull"
    spent = "" if unit.power else (unit.fate or "incapacitated").capitalize()
    shown = () if unit.fate == "removed" else counters  # Its 0 POWER would look like a wound.
    return Piece(unit.id, unit.side, title, shown, notes, active, cards, icon, spent)


def _face(game: View, unit: Unit, card: Card, earlier_copies: int) -> Face:
    face = held_face(game, unit, card)
    if unit.used_up.count(card.id) > earlier_copies:
        return replace(face, spent="Used up")
    return replace(face, spent="Played") if unit.played.count(card.id) > earlier_copies else face


def _facts(game: View, to_act: list[Unit]) -> Iterator[tuple[str, str]]:
    owned = owned_titles(game)
    yield "Round", str(game.round or "not begun")
    yield "Aggressor", f"{{{aggressor(game)}}}, who goes first in each lane"
    if held := game.interruption:
        yield "To answer", f"{{{held.asked}}}, before {{{held.seat}}}'s action goes on"
    elif to_act:
        yield "Turn", f"{{{to_act[0].side}}}'s {'FAST' if to_act[0].turn <= 2 else 'SLOW'} Units"
        yield "To act", ", ".join(f"{owned[unit.id]} ({unit.actions} left)" for unit in to_act)
    for name, group in _out_of_play(game):
        yield name, ", ".join(owned[unit.id] for unit in group)
    yield from _extra_rules(game.options(Options))


def _extra_rules(options: Options) -> Iterator[tuple[str, str]]:
    """A preset turns these on without its players having ticked them."""
    if options.close_quarters:
        yield "Close quarters", "A strike at an enemy in your own zone has 1 more strength (W27)"
    if options.repeat_cards:
        yield "Cards", "A SLOW Unit may play one card twice (W24)"
