"""What a player calls the zones, markers and cards that the log knows by id."""

import math
from statistics import fmean

from warband_core import View
from warband_rules.first_blood import hooks
from warband_rules.first_blood.battlefield import Obstacle, scenario_of, zone_named
from warband_rules.first_blood.shapes import Polygon, spot
from warband_rules.first_blood.state import State, ZoneName

_WINDS = ("east", "north-east", "north", "north-west", "west", "south-west", "south", "south-east")


def zone_title(game: View, zone: ZoneName) -> str:
    """Such as "south zone": by where it lies from the other, since A and B are also the sides."""
    x, y = _middle(zone_named(game, "A"))
    other_x, other_y = _middle(zone_named(game, "B"))
    wind = round(math.degrees(math.atan2(y - other_y, x - other_x)) / 45)
    return f"{_WINDS[(wind + 4 * (zone == 'B')) % 8]} zone"


def marker_title(game: View, marker: str) -> str:
    """It has a number only where the scenario has several."""
    return f"marker {marker[1:]}" if len(scenario_of(game).markers) > 1 else "the marker"


def card_title(game: View, card: str) -> str:
    given = game.ask(hooks.first_blood_card_title, game=game, card=card)
    return given[0] if given else game.state(State).name_of(card)


def owned_title(game: View, card: str) -> str:
    """Such as "{b}'s Pikes"."""
    return f"{{{game.state(State).cards[card].side}}}'s {card_title(game, card)}"


def obstacle_title(game: View, obstacle: Obstacle) -> str:
    card, number = obstacle
    if card is None:
        piece = game.state(State).terrain[number - 1]
        x, y = _middle(piece) if isinstance(piece, Polygon) else (piece.x, piece.y)
        return f"the solid terrain at {spot(round(x), round(y))}"
    return f"a Warrior of {owned_title(game, card)}" if number else owned_title(game, card)


def sentence_case(words: str) -> str:
    return words[:1].upper() + words[1:]


def _middle(polygon: Polygon) -> tuple[float, float]:
    xs, ys = zip(*polygon.points, strict=True)
    return fmean(xs), fmean(ys)
