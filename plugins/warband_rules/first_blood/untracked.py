"""Saying what cannot be refereed while positions are untracked (R0)."""

from collections.abc import Iterator
from itertools import product
from typing import get_args

from warband_core import SIDES, View
from warband_rules.first_blood import hooks
from warband_rules.first_blood.content import Content, Tactic
from warband_rules.first_blood.options import Options


def is_tracked(game: View) -> bool:
    return game.options(Options).positions == "tracked"


def is_left_to_players(game: View, tactic: Tactic) -> bool:
    needs_them = bool(tactic.needs_positions) or tactic.reveal_range is not None
    return needs_them and not is_tracked(game)


def notices(game: View, tactics: list[str]) -> Iterator[str]:
    """Of these Tactics, and of house rules that change a distance."""
    if is_tracked(game):
        return
    known = game.content(Content).tactics
    left = [f"the Tactic {known[t].name}" for t in tactics if is_left_to_players(game, known[t])]
    if any(
        any(game.ask(hooks.first_blood_distance_bonus, game=game, side=side, distance=distance))
        for side, distance in product(SIDES, get_args(hooks.Distance))
    ):
        left.append("the house rules on distances")
    if left:
        yield f"Positions are untracked, so apply {' and '.join(left)} yourselves (R0)."
