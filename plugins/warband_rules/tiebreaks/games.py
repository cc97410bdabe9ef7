"""Tiebreaks that measure a player's own games."""

from collections.abc import Sequence
from fractions import Fraction

from warband_core import Entrant, Measure, Meeting, Ranking


def vp(ranking: Ranking, player: Entrant, tied: Sequence[Entrant]) -> Measure:
    return _total(player, [(m.vp_for, f"{m.vp_for} {_occasion(m)}") for m in player.meetings])


def vp_difference(ranking: Ranking, player: Entrant, tied: Sequence[Entrant]) -> Measure:
    return _total(
        player,
        [
            (m.vp_for - m.vp_against, f"({m.vp_for} − {m.vp_against}) {_occasion(m)}")
            for m in player.meetings
        ],
    )


def game_points(ranking: Ranking, player: Entrant, tied: Sequence[Entrant]) -> Measure:
    terms = [(m.points if m.game_points is None else m.game_points, m) for m in player.meetings]
    total = sum((points for points, _ in terms), Fraction(0))
    working = " + ".join(f"{points} {_occasion(meeting)}" for points, meeting in terms)
    return Measure(total, f"{working or '0 with no round played'} = {total}")


def head_to_head(ranking: Ranking, player: Entrant, tied: Sequence[Entrant]) -> Measure:
    if not (others := [other.id for other in tied if other.id != player.id]):
        return Measure(Fraction(0), "Tied with nobody: 0")
    for other in others:
        results = [m.result for m in player.meetings if m.opponent == other and m.kind == "played"]
        if not results:
            return Measure(Fraction(0), f"Did not play {{{other}}}: 0")
        wins, losses = results.count("win"), results.count("loss")
        if wins <= losses:
            record = f"won {wins}, drew {results.count('draw')}, lost {losses}"
            return Measure(Fraction(0), f"Did not beat {{{other}}} ({record}): 0")
    return Measure(Fraction(1), f"Beat {', '.join(f'{{{other}}}' for other in others)}: 1")


def _occasion(meeting: Meeting) -> str:
    if meeting.opponent is None:
        return f"for a {meeting.kind.replace('-', ' ')}"
    against = f"against {{{meeting.opponent}}}"
    return against if meeting.kind == "played" else f"{against} ({meeting.kind.replace('-', ' ')})"


def _total(player: Entrant, terms: Sequence[tuple[int, str]]) -> Measure:
    total = sum(value for value, _ in terms) - player.vp_penalty
    working = " + ".join(text for _, text in terms) or "0 with no round played"
    if player.vp_penalty > 0:
        working += f" − {player.vp_penalty} in penalties"
    elif player.vp_penalty:
        working += f" + {-player.vp_penalty} in bonuses"
    return Measure(Fraction(total), f"{working} = {total}")
