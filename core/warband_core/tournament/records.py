"""Each player's record, and who is still in a cut. No plugin is needed for either."""

from fractions import Fraction

from msgspec.structs import replace

from warband_core.rules.interface.messages import SIDES
from warband_core.rules.interface.tournaments import Entrant, Meeting
from warband_core.tournament.actions import Outcome
from warband_core.tournament.setup import Scoring, exactly
from warband_core.tournament.state import Round, State, Table


def entrants(state: State, through: int | None = None) -> dict[str, Entrant]:
    """As of the end of round `through`. A round that a player sat out gives them nothing."""
    scoring = state.scoring
    meetings: dict[str, list[Meeting]] = {player: [] for player in state.players}
    earned = dict.fromkeys(state.players, Fraction(0))
    for round_ in state.rounds[:through]:
        for table in () if round_.cut else round_.tables.values():
            for player, meeting in _meetings(round_.number, table, scoring, earned).items():
                meetings[player].append(meeting)
                earned[player] += meeting.points
    points, vp = dict(earned), dict.fromkeys(state.players, 0)
    for penalty in state.penalties.values():
        if state.by_round(penalty.round, through):
            points[penalty.player] -= exactly(penalty.points)
            vp[penalty.player] += penalty.vp
    return {p: Entrant(p, tuple(meetings[p]), earned[p], points[p], vp[p]) for p in state.players}


def _meetings(
    number: int, table: Table, scoring: Scoring, before: dict[str, Fraction]
) -> dict[str, Meeting]:
    (first, second), result = table.players, table.result
    if second is None:
        points, vp = exactly(scoring.for_bye), scoring.bye_vp
        return {
            first: Meeting(number, table.number, None, "bye", "win", points, vp, 0, None, False)
        }
    if result is None:
        return {}
    meetings = {}
    for side, (player, opponent) in zip(SIDES, ((first, second), (second, first)), strict=True):
        won, vp, against = result.winner == player, result.vp[player], result.vp[opponent]
        if result.winner is None:
            earns = 0 if result.forfeit else scoring.draw
        elif result.forfeit:
            # No margin was played for, so the winner gets the most that a win can give.
            earns = scoring.for_best_win if won else 0
        else:
            earns = scoring.for_win_by(vp - against if won else against - vp)[not won]
        meetings[player] = Meeting(
            round=number,
            table=table.number,
            opponent=opponent,
            kind=("forfeit" if result.winner else "double-forfeit") if result.forfeit else "played",
            result="win" if won else "loss" if result.winner or result.forfeit else "draw",
            points=exactly(earns),
            vp_for=vp,
            vp_against=against,
            side=side,
            paired_down=before[opponent] < before[player],
        )
    return meetings


def as_if_played(state: State) -> State:
    """For pairing while all rounds are open: those who have a game to come count as having met."""
    if state.cut or not state.settings.all_rounds_open:
        return state

    def settled(table: Table) -> Table:
        unplayed = Outcome(None, dict.fromkeys(filter(None, table.players), 0), forfeit=True)
        return replace(table, result=unplayed) if table.awaits_result else table

    rounds = (replace(r, tables={n: settled(t) for n, t in r.tables.items()}) for r in state.rounds)
    return replace(state, rounds=tuple(rounds))


def advancing(table: Table, seeds: tuple[str, ...]) -> list[str]:
    """Who goes on from a cut's table: both until it has a result; after a draw, the higher seed."""
    if table.is_bye or table.result is None:
        return table.seated
    if table.result.winner:
        return [table.result.winner]
    return [] if table.result.forfeit else [min(table.seated, key=seeds.index)]


def cut_rounds(state: State, through: int | None = None) -> list[Round]:
    return [round_ for round_ in state.rounds[:through] if round_.cut]


def still_in(state: State, through: int | None = None) -> list[str]:
    """The players of the cut who have not lost in it, by seed."""
    seeds, rounds = state.cut.seeds if state.cut else (), cut_rounds(state, through)
    if not rounds:
        return list(seeds)
    going_on = {
        player for table in rounds[-1].tables.values() for player in advancing(table, seeds)
    }
    return [player for player in seeds if player in going_on]


def to_be_paired(state: State) -> list[str]:
    """Everyone active: they must each play once in the next round."""
    return [
        name
        for name in (still_in(state) if state.cut else state.players)
        if (player := state.players[name]).status == "active"
        and (player.checked_in or not state.settings.check_in or state.cut)
    ]
