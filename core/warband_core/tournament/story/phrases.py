"""Players, results and a tournament's terms, as parts of sentences. `{p1}` stands for a name."""

from collections.abc import Iterable, Sequence

from warband_core.rules.interface.tournaments import Pair
from warband_core.rules.loading import contributions
from warband_core.tournament.parts import Outcome, Seating
from warband_core.tournament.setup import Category, Scoring, Teaming
from warband_core.tournament.tournament import Tournament
from warband_core.wording import listed, put_names

MOST_NAMED = 8
_HARD_RULES = {
    "no-rematch": "nobody meets the same opponent twice",
    "one-bye": "a round has one bye at most",
    "no-second-bye": "nobody gets a second bye before all have had one",
    "lowest-bye": "the bye goes to somebody with the fewest points",
}


def named(t: Tournament, text: str) -> str:
    return put_names(text, lambda holder: t.names_apart().get(holder) or t.name_of(holder))


def outcome_in_words(outcome: Outcome | None) -> str:
    """In the past tense, which fits "Lions" as well as "Ann"."""
    if outcome is None:
        return "no result"
    first, second = sorted(outcome.vp, key=lambda player: player != outcome.winner)
    if outcome.forfeit:
        return f"{{{first}}} won by forfeit" if outcome.winner else "a double forfeit"
    verb = "beat" if outcome.winner else "drew with"
    score = f" {outcome.vp[first]}–{outcome.vp[second]}" if any(outcome.vp.values()) else ""
    return f"{{{first}}} {verb} {{{second}}}{score}"


def are_duplicates(t: Tournament, players: Sequence[str]) -> bool:
    """Whether each of them has a namesake who is still entered."""
    others = {str(t.name_of(each)).casefold() for each in t.state.players.keys() - set(players)}
    return all(str(t.name_of(each)).casefold() in others for each in players)


def some_players(players: Iterable[str]) -> str:
    return _first_few([f"{{{player}}}" for player in players])


def _first_few(things: list[str]) -> str:
    more = len(things) - MOST_NAMED
    return listed(things[:MOST_NAMED] + [f"{more} more"] * (more > 0))


def scoring_in_words(scoring: Scoring) -> str:
    margins = "".join(
        f"; from a margin of {m.least}, {m.points[0]:g} to {m.points[1]:g}" for m in scoring.margins
    )
    return (
        f"win {scoring.win:g}, draw {scoring.draw:g}, loss {scoring.loss:g}, "
        f"bye {scoring.for_bye:g} with {scoring.bye_vp} VP{margins}"
    )


def teaming_in_words(teaming: Teaming) -> str:
    if not teaming.on_boards:
        return f"of {teaming.size} at one table"
    points = f"win {teaming.win:g}, draw {teaming.draw:g}, loss {teaming.loss:g}"
    drawn = f"within {teaming.draw_margin:g}" if teaming.draw_margin else "on equal"
    return (
        f"on {teaming.size} boards, with match points of {points}, and a draw {drawn} game points"
    )


def order_in_words(t: Tournament, tiebreaks: Sequence[str]) -> str:
    offered = contributions.tiebreaks(t.catalogue)
    names = [offered[name].it.name if name in offered else name for name in tiebreaks]
    return f"{', '.join(['Points', *names])}, then a logged draw"


def categories_in_words(categories: Sequence[Category]) -> str:
    roles = [f"weight {each.weight:g}" if each.weight else "a prize" for each in categories]
    told = [f"{each.name} ({role})" for each, role in zip(categories, roles, strict=True)]
    return listed(told) or "none"


def hard_rules_in_words(rules: Iterable[str]) -> str:
    return listed([f"“{_HARD_RULES.get(rule, rule)}”" for rule in rules])


def pairs_in_words(pairs: Iterable[Pair]) -> str:
    told = [f"{{{a}}} v {{{b}}}" if b else f"a bye for {{{a}}}" for a, b in dict.fromkeys(pairs)]
    return _first_few(told)


def pair_in_words(seat: Seating) -> str:
    first, second = seat.entrants
    playing = (
        f"{'match' if seat.match else 'table'} {seat.pairing} is {{{first}}} against {{{second}}}"
    )
    return playing if second else f"the bye goes to {{{first}}}"
