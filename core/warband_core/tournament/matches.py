"""A round's pairings: two entrants, their table or tables, and what each of the two earns."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from warband_core.rules.interface.tournaments import Pair
from warband_core.tournament.parts import Outcome
from warband_core.tournament.setup import Scoring, Teaming, exactly
from warband_core.tournament.state import Round, State
from warband_core.tournament.tables import Table


class Pairing(NamedTuple):
    """Two entrants, or one with a bye. A pairing of teams on boards is a match."""

    number: int
    entrants: Pair
    tables: Sequence[Table]
    result: Outcome | None
    """By entrant, once every table has one. A match's VP are the sums of its boards'."""
    points: Mapping[str, Fraction]
    """What each entrant earns, once that is known."""
    game_points: Mapping[str, Fraction]
    """What each has earned at the tables so far."""

    @property
    def is_bye(self) -> bool:
        return self.entrants[1] is None

    @property
    def awaits_result(self) -> bool:
        return not (self.is_bye or self.result)

    @property
    def paired(self) -> list[str]:
        return [entrant for entrant in self.entrants if entrant]


def pairings(state: State, round_: Round) -> list[Pairing]:
    if not (state.teaming and state.teaming.on_boards):
        return [game_at(table, state.scoring) for table in round_.tables.values()]
    boards: dict[int, list[Table]] = {}
    for table in round_.tables.values():
        boards.setdefault(table.match, []).append(table)
    # A cut must send one team on, so any lead wins.
    margin = exactly(0 if round_.cut else state.teaming.draw_margin)
    return [_match(tables, state.scoring, state.teaming, margin) for tables in boards.values()]


def game_at(table: Table, scoring: Scoring) -> Pairing:
    """One table by itself."""
    points = game_points(table, scoring)
    return Pairing(table.number, table.players, (table,), table.result, points, points)


def game_points(table: Table, scoring: Scoring) -> dict[str, Fraction]:
    (first, second), result = table.players, table.result
    if second is None:
        return {first: exactly(scoring.for_bye if table.seated else 0)}
    if result is None:
        return {}
    points = {}
    for player, opponent in ((first, second), (second, first)):
        won, vp, against = result.winner == player, result.vp[player], result.vp[opponent]
        if result.winner is None:
            earns = 0 if result.forfeit else scoring.draw
        elif result.forfeit:
            # No margin was played for, so the winner gets the most that a win can give.
            earns = scoring.for_best_win if won else 0
        else:
            earns = scoring.for_win_by(vp - against if won else against - vp)[not won]
        points[player] = exactly(earns)
    return points


def _match(tables: list[Table], scoring: Scoring, teaming: Teaming, margin: Fraction) -> Pairing:
    number, (first, second) = tables[0].match, tables[0].entrants
    teams = [team for team in (first, second) if team]
    sums, vp, winners = dict.fromkeys(teams, Fraction(0)), dict.fromkeys(teams, 0), set()
    for table in tables:
        for side, (player, earned) in enumerate(game_points(table, scoring).items()):
            sums[teams[side]] += earned
            if table.result:
                vp[teams[side]] += table.result.vp[player]
                winners |= {teams[side]} if table.result.winner == player else set()
    if second is None:
        return Pairing(number, (first, None), tables, None, {first: exactly(teaming.win)}, sums)
    if any(table.awaits_result for table in tables):
        return Pairing(number, (first, second), tables, None, {}, sums)
    lead = sums[first] - sums[second]
    winner = None if abs(lead) <= margin else first if lead > 0 else second
    drawn, lost = teaming.draw, teaming.loss
    # A team that came to no board has lost, whatever the margin, and earns nothing.
    if forfeit := len(winners) < 2 and all(t.result and t.result.forfeit for t in tables):
        winner, drawn, lost = min(winners, default=None), 0, 0
    points = {t: exactly(teaming.win if t == winner else lost if winner else drawn) for t in teams}
    return Pairing(number, (first, second), tables, Outcome(winner, vp, forfeit), points, sums)
