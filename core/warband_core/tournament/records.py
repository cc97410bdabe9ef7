"""Each entrant's record, and who is still in a cut. No plugin is needed for either."""

from collections.abc import Callable, Collection, Iterable
from fractions import Fraction

from msgspec.structs import replace

from warband_core.rules.interface.messages import SIDES
from warband_core.rules.interface.tournaments import Entrant, Meeting
from warband_core.tournament.lineups import is_present
from warband_core.tournament.matches import Pairing, game_at, pairings
from warband_core.tournament.parts import Outcome
from warband_core.tournament.setup import exactly
from warband_core.tournament.state import Round, State
from warband_core.tournament.tables import Table


def entrants(state: State, through: int | None = None) -> dict[str, Entrant]:
    """As of the end of round `through`. A round that one sat out gives them nothing."""
    return _records(state, state.entrants, lambda round_: pairings(state, round_), through)


def individuals(state: State, through: int | None = None) -> dict[str, Entrant]:
    """The records of the players of teams on boards, from their own games."""

    def games(round_: Round) -> list[Pairing]:
        return [game_at(table, state.scoring) for table in round_.tables.values()]

    return _records(state, state.players, games, through)


def _records(
    state: State,
    names: Collection[str],
    played_in: Callable[[Round], Iterable[Pairing]],
    through: int | None,
) -> dict[str, Entrant]:
    meetings: dict[str, list[Meeting]] = {name: [] for name in names}
    earned = dict.fromkeys(names, Fraction(0))
    for round_ in state.rounds[:through]:
        for pairing in () if round_.cut else played_in(round_):
            for name, meeting in _meetings(state, round_.number, pairing, earned).items():
                meetings[name].append(meeting)
                earned[name] += meeting.points
    points, vp = dict(earned), dict.fromkeys(names, 0)
    for penalty in state.penalties.values():
        if penalty.player in points and state.by_round(penalty.round, through):
            points[penalty.player] -= exactly(penalty.points)
            vp[penalty.player] += penalty.vp
    return {p: Entrant(p, tuple(meetings[p]), earned[p], points[p], vp[p]) for p in names}


def _meetings(
    state: State, number: int, pairing: Pairing, before: dict[str, Fraction]
) -> dict[str, Meeting]:
    """Only for those in `before`: a team that left a board empty has no meeting there."""
    (first, second), result, table = pairing.entrants, pairing.result, pairing.tables[0].number
    sums = pairing.game_points if pairing.tables[1:] else {}
    if second is None and first in before:
        points = pairing.points[first]
        vp = state.scoring.bye_vp * sum(bool(each.seated) for each in pairing.tables)
        bye = Meeting(
            number, table, None, "bye", "win", points, vp, 0, None, False, sums.get(first)
        )
        return {first: bye}
    if second is None or result is None:
        return {}
    meetings = {}
    for side, (player, opponent) in zip(SIDES, ((first, second), (second, first)), strict=True):
        if player not in before:
            continue
        won, known = result.winner == player, opponent in before
        meetings[player] = Meeting(
            round=number,
            table=table,
            opponent=opponent if known else None,
            kind=("forfeit" if result.winner else "double-forfeit") if result.forfeit else "played",
            result="win" if won else "loss" if result.winner or result.forfeit else "draw",
            points=pairing.points[player],
            vp_for=result.vp[player],
            vp_against=result.vp[opponent],
            side=side,
            paired_down=known and before[opponent] < before[player],
            game_points=sums.get(player),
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


def advancing(pairing: Pairing, seeds: tuple[str, ...]) -> list[str]:
    """Who goes on in a cut: both until there is a result; after a draw, the higher seed."""
    if pairing.is_bye or pairing.result is None:
        return pairing.paired
    if pairing.result.winner:
        return [pairing.result.winner]
    return [] if pairing.result.forfeit else [min(pairing.paired, key=seeds.index)]


def cut_rounds(state: State, through: int | None = None) -> list[Round]:
    return [round_ for round_ in state.rounds[:through] if round_.cut]


def still_in(state: State, through: int | None = None) -> list[str]:
    """The entrants of the cut who have not lost in it, by seed."""
    seeds, rounds = state.cut.seeds if state.cut else (), cut_rounds(state, through)
    if not rounds:
        return list(seeds)
    going_on = {name for each in pairings(state, rounds[-1]) for name in advancing(each, seeds)}
    return [name for name in seeds if name in going_on]


def can_play(state: State, entrant: str) -> bool:
    """Whether it is active and here. A team is, as long as one of its players is."""
    active = state.entrants[entrant].status == "active"
    return active and any(is_present(state, player) for player in state.members(entrant))


def to_be_paired(state: State) -> list[str]:
    """Everyone active: they must each play once in the next round."""
    if state.cut and not state.teaming:  # A player who made the cut needs no check-in.
        return [name for name in still_in(state) if state.players[name].status == "active"]
    field = still_in(state) if state.cut else state.entrants
    return [name for name in field if can_play(state, name)]
