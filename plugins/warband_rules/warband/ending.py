"""How a game ends (W21–W23)."""

from warband_core import SIDES, Result, Side, View, other_side
from warband_rules.warband import hooks
from warband_rules.warband.options import Options
from warband_rules.warband.state import State, sides_standing


def score_of(game: View) -> dict[Side, int]:
    """A side scores one for each enemy Unit that is incapacitated or removed."""
    fallen = [unit.side for unit in game.state(State).units.values() if not unit.power]
    return {side: fallen.count(other_side(side)) for side in SIDES}


def concession(game: View) -> Result | None:
    """W23: a side whose players have all left has lost, even before it has any Units."""
    for side in SIDES if game.conceded else ():
        if all(seat in game.conceded for seat in game.seats_of(side)):
            return Result(other_side(side), "concession", score_of(game))
    return None


def result_after_round(game: View, last: bool) -> Result | None:
    """What the rules say, unless a house rule says otherwise."""
    wipe_out = _wipe_out(game)
    result = wipe_out or _draw(game, last)
    if answers := game.ask(hooks.warband_ending, game=game, result=result):
        return answers[0] or wipe_out
    return result


def _wipe_out(game: View) -> Result | None:
    """W21. Only a house rule can fell the last Units of both sides together."""
    standing = sides_standing(game.state(State))
    if not standing:
        return Result(None, "wipe-out", score_of(game))
    return Result(standing.pop(), "victory", score_of(game)) if len(standing) == 1 else None


def _draw(game: View, last: bool) -> Result | None:
    """W22. `last` is the combat stage's word that the battle stops here."""
    options = game.options(Options)
    if options.quiet_rounds and game.round - game.state(State).last_damage >= options.quiet_rounds:
        return Result(None, "quiet", score_of(game))
    if last or (options.max_rounds and game.round >= options.max_rounds):
        return Result(None, "round-limit", score_of(game))
    return None
