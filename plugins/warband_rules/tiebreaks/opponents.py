"""Tiebreaks that measure how hard a player's opponents were."""

from collections.abc import Sequence
from fractions import Fraction

from warband_core import Entrant, Measure, Ranking

LEAST_WIN_RATE = Fraction(1, 3)
NO_OPPONENT = Measure(Fraction(0), "No opponent played: 0")

Term = tuple[Fraction, str]


def sos(ranking: Ranking, player: Entrant, tied: Sequence[Entrant]) -> Measure:
    return _mean(
        [
            (_per_round(each), f"{{{each.id}}} {each.earned} ÷ {len(each.meetings)}")
            for each in _opponents(ranking, player)
        ]
    )


def extended_sos(ranking: Ranking, player: Entrant, tied: Sequence[Entrant]) -> Measure:
    values = [(each.id, sos(ranking, each, ()).value) for each in _opponents(ranking, player)]
    return _mean([(value, f"{{{id}}} {value}") for id, value in values])


def sos_sum(ranking: Ranking, player: Entrant, tied: Sequence[Entrant]) -> Measure:
    if not (opponents := _opponents(ranking, player)):
        return NO_OPPONENT
    total = sum((each.earned for each in opponents), Fraction(0))
    terms = " + ".join(f"{{{each.id}}} {each.earned}" for each in opponents)
    return Measure(total, f"{terms} = {total}")


def opponent_win_rate(ranking: Ranking, player: Entrant, tied: Sequence[Entrant]) -> Measure:
    most = ranking.win_points if ranking.best_win_points is None else ranking.best_win_points
    return _mean([_win_rate(each, most) for each in _opponents(ranking, player)])


def _win_rate(player: Entrant, win_points: Fraction) -> Term:
    name = f"{{{player.id}}}"
    if not (possible := win_points * len(player.meetings)):
        return LEAST_WIN_RATE, f"{name} {LEAST_WIN_RATE} (no points to win)"
    share = f"{player.earned} ÷ {possible}"
    if (rate := player.earned / possible) < LEAST_WIN_RATE:
        return LEAST_WIN_RATE, f"{name} {LEAST_WIN_RATE} (raised from {share})"
    return rate, f"{name} {share}"


def _opponents(ranking: Ranking, player: Entrant) -> list[Entrant]:
    return [ranking.entrants[opponent] for opponent in player.opponents]


def _per_round(player: Entrant) -> Fraction:
    return player.earned / len(player.meetings) if player.meetings else Fraction(0)


def _mean(terms: Sequence[Term]) -> Measure:
    if not terms:
        return NO_OPPONENT
    mean = sum((value for value, _ in terms), Fraction(0)) / len(terms)
    return Measure(mean, f"({' + '.join(text for _, text in terms)}) ÷ {len(terms)} = {mean}")
