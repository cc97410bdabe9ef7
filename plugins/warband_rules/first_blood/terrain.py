"""Agreeing on the terrain (F4)."""

from collections.abc import Iterator, Sequence

from warband_core import SIDES, Event, Offer, Refusal, Shapes, Side, View, as_id
from warband_rules.first_blood.actions import AcceptTerrain, ProposeTerrain
from warband_rules.first_blood.battlefield import scenario_of
from warband_rules.first_blood.content import Content
from warband_rules.first_blood.events import TerrainProposed, TerrainSet
from warband_rules.first_blood.measure import beyond_table, further_than, is_simple
from warband_rules.first_blood.options import Options
from warband_rules.first_blood.preparation import roll_off
from warband_rules.first_blood.shapes import (
    MOST_PIECES,
    Circle,
    Polygon,
    Rectangle,
    Shape,
    inches,
    precision_refusal,
)
from warband_rules.first_blood.state import State

_EDITOR = Shapes(
    ("pieces",), "Terrain piece", ("zonal", "Zonal (can be entered)"), ("ground", "solid")
)


def fixed_terrain(game: View) -> tuple[Shape, ...] | None:
    """What an organiser has fixed, if anything."""
    options = game.options(Options)
    if isinstance(options.terrain, str):
        return game.content(Content).layouts[as_id(options.terrain)].on(options.table)
    return options.terrain


def waiting(game: View) -> list[Side]:
    return [side for side in SIDES if side != game.state(State).proposed_by]


def offers(game: View, side: Side) -> Iterator[Offer]:
    state = game.state(State)
    if state.proposed_by:
        yield Offer("Accept the terrain", AcceptTerrain())
        yield _proposal("Propose other terrain", state.terrain, "Move, add or remove pieces")
        return
    table = game.options(Options).table
    layout = game.content(Content).layouts.get(as_id(scenario_of(game).layout or ""))
    # A layout that is given in inches may not fit this table.
    if layout and not layout_refusal(layout.on(table), table):
        detail = "See it on the table first, and change what you like"
        yield _proposal(f"Propose the terrain of {layout.name}", layout.on(table), detail)
    yield Offer("Propose open ground", ProposeTerrain(()), open_ended=True, inputs=(_EDITOR,))


def _proposal(label: str, pieces: tuple[Shape, ...], detail: str) -> Offer:
    action = ProposeTerrain(pieces)
    return Offer(label, action, open_ended=True, inputs=(_EDITOR,), detail=detail, opens_form=True)


def refusal(game: View, side: Side, action: ProposeTerrain | AcceptTerrain) -> Refusal | None:
    if isinstance(action, ProposeTerrain):
        return layout_refusal(action.pieces, game.options(Options).table)
    if game.state(State).proposed_by is None:
        return Refusal("F4", "No terrain has been proposed yet; propose some")
    return None


def layout_refusal(pieces: Sequence[Shape], table: int) -> Refusal | None:
    if len(pieces) > MOST_PIECES:
        return Refusal("F4", f"A layout has at most {MOST_PIECES} pieces, not {len(pieces)}")
    for number, piece in enumerate(pieces, 1):
        points = piece.points if isinstance(piece, Polygon) else [(piece.x, piece.y)]
        if imprecise := precision_refusal(*points):
            return imprecise
        if isinstance(piece, Polygon) and not is_simple(piece):
            crossed = f"Piece {number} crosses itself or has no area"
            return Refusal("F4", f"{crossed}; list its corners in order round its edge")
        if (isinstance(piece, Circle) and piece.radius <= 0) or (
            isinstance(piece, Rectangle) and min(piece.width, piece.depth) <= 0
        ):
            return Refusal("F4", f"Piece {number} has no size; give it one")
        if further_than(over := beyond_table(piece, table), 0):
            off = f'Piece {number} sticks out {inches(over)} over the edge of the {table}" table'
            return Refusal("F4", f"{off}; move it in")
    return None


def decide(game: View, side: Side, action: ProposeTerrain | AcceptTerrain) -> Sequence[Event]:
    if isinstance(action, ProposeTerrain):
        return [TerrainProposed(side, action.pieces)]
    return [TerrainSet(game.state(State).terrain), *roll_off(game)]
