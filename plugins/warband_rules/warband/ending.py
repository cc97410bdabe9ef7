"""How a game ends (W21–W23, W28)."""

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
    result = wipe_out or _settled(game, _draw(game, last))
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
    if _too_quiet(game):
        return Result(None, "quiet", score_of(game))
    return Result(None, "round-limit", score_of(game)) if last or time_is_up(game) else None


def _too_quiet(game: View) -> bool:
    limit = game.options(Options).quiet_rounds
    return limit is not None and game.round - game.state(State).last_damage >= limit


def time_is_up(game: View) -> bool:
    """W22: whether the game would stop if this round ended now."""
    limit = game.options(Options).max_rounds
    return _too_quiet(game) or (limit is not None and game.round >= limit)


def _settled(game: View, draw: Result | None) -> Result | None:
    """W28: whoever holds CLOSE wins what would be a draw. It is the Defender's until taken."""
    if draw and game.options(Options).hold_close:
        return Result("a" if lead_in_close(game, "a") > 0 else "b", "held-close", draw.score)
    return draw


def lead_in_close(game: View, side: Side) -> int:
    """W28: how much more POWER a side has in CLOSE than its enemy has."""
    units = game.state(State).units.values()
    return sum(u.power if u.side == side else -u.power for u in units if u.zone == "close")


def reason_for(game: View, result: Result) -> str:
    """Why these rules ended the game so; nothing if somebody else did."""
    match result.reason:
        case "victory" if result.winner and len(sides_standing(game.state(State))) == 1:
            return f"No Unit of {{{other_side(result.winner)}}} is left standing (W21)."
        case "wipe-out":
            return "The last Units of both sides fell together (W21)."
        case "held-close" if result.winner:
            why = "Nobody was doing damage" if _too_quiet(game) else "The last round was over"
            if lead_in_close(game, result.winner):
                return f"{why}, and {{{result.winner}}} had more POWER in CLOSE (W28)."
            return f"{why}. Neither side had more POWER in CLOSE, so {{b}} wins, as Defender (W28)."
        case "quiet":
            rounds = game.round - game.state(State).last_damage
            span = f"{rounds} rounds in a row" if rounds > 1 else "a whole round"
            return f"No strike did any damage for {span} (W22)."
        case "round-limit":
            return f"Both sides still stood after round {game.round}, the last (W22)."
    return ""


def coming_endings(game: View) -> list[str]:
    """W22, W28: the nearer limit, from the round before, unless a house rule would overrule it."""
    options, last_damage = game.options(Options), game.state(State).last_damage
    score, limits = score_of(game), []
    if options.max_rounds:
        limits.append((options.max_rounds, "round-limit", "one side is wiped out"))
    if options.quiet_rounds and last_damage < game.round:
        limits.append((last_damage + options.quiet_rounds, "quiet", "a strike does damage"))
    what, then = "A draw", " (W22)."
    if options.hold_close:
        what, then = "The game ends", ". More POWER in CLOSE wins, or else {b} (W28)."
    return [
        f"{what} after {'the next' if last > game.round else 'this'} round, unless {but}{then}"
        for last, reason, but in sorted(limits, key=lambda limit: limit[0])
        if game.round and last <= game.round + 1
        if not game.ask(hooks.warband_ending, game=game, result=Result(None, reason, score))
    ][:1]
