"""Setting mustered Units on the board (W4, W29)."""

from warband_core import Offer, Refusal, Step, View
from warband_rules.warband.actions import Place
from warband_rules.warband.board import LANES, ZONES
from warband_rules.warband.command import command_refusal
from warband_rules.warband.layout import cell_of, lane_rule
from warband_rules.warband.muster import seats_to_muster
from warband_rules.warband.options import Options
from warband_rules.warband.state import State, Unit
from warband_rules.warband.titles import short_titles, title_of


def units_to_place(game: View) -> list[Unit]:
    """The Aggressor places first, all its Units or one (W29): seeing that offsets acting second."""
    units, side = game.state(State).units.values(), "a"
    if game.options(Options).place_in_turns:
        placed = [unit.side for unit in units if unit.zone]
        side = "b" if placed.count("a") > placed.count("b") else "a"
    unplaced = [unit for unit in units if unit.power and not unit.zone]
    return [unit for unit in unplaced if unit.side == side] or unplaced


def place_refusal(game: View, seat: str, action: Place) -> Refusal | None:
    state = game.state(State)
    if refusal := command_refusal(game, seat, action.unit):
        return refusal
    unit = state.units[action.unit]
    if unit.zone:
        return Refusal("W4", f"{title_of(game, unit)} is already placed, and placements are final")
    if mustering := seats_to_muster(game):
        return Refusal("W4", f"Nobody places until all have mustered; wait for {{{mustering[0]}}}")
    first = units_to_place(game)[0]
    if first.side != unit.side and game.options(Options).place_in_turns:
        return Refusal("W29", f"The sides place in turn; wait for {{{first.seat}}}")
    if first.side != unit.side:
        return Refusal("W4", f"The Aggressor places first; wait for {title_of(game, first)}")
    return None


def place_prompt(game: View) -> str:
    options = game.options(Options)
    what, reach = "Choose where your Units start.", "Most cards reach only their own zone (W6)."
    if options.place_in_turns:
        what = "The sides place one Unit each in turn (W29)."
    if options.across_middle:
        reach = "Most cards strike only from CLOSE at CLOSE (W25)."
    hold = " If the fighting stops, more POWER in CLOSE wins (W28)." * options.hold_close
    return f"{what} {reach}{hold}"


def place_offers(game: View, seat: str) -> list[Offer]:
    titles = short_titles(game)
    return [
        Offer(
            f"Place {titles[unit.id]} in {zone.upper()}, {lane.upper()}",
            Place(unit.id, zone, lane),
            steps=(
                Step(titles[unit.id], unit.id),
                Step(f"{zone.upper()}, {lane.upper()}", cell=cell_of(game, unit.side, zone, lane)),
            ),
            detail=f"It {lane_rule(game, lane)}.",
        )
        for unit in units_to_place(game)
        if unit.seat == seat
        for zone in ZONES
        for lane in LANES
    ]
