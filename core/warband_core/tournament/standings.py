"""Ranking the entrants, or the players of teams, with exact fractions."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from itertools import groupby

from warband_core.rules.interface.tournaments import Entrant, Measure, Ranking
from warband_core.rules.loading import contributions
from warband_core.rules.loading.catalogue import Catalogue
from warband_core.tournament.matches import pairings
from warband_core.tournament.records import (
    advancing,
    cut_rounds,
    entrants,
    individuals,
    still_in,
    to_be_paired,
)
from warband_core.tournament.setup import Setup, exactly
from warband_core.tournament.state import State


@dataclass(slots=True)
class Standing:
    """A player's or a team's row in the standings."""

    entrant: Entrant
    tiebreaks: dict[str, Measure] = field(default_factory=dict)
    decided_by: str = "points"
    """The last step that was needed to tell this player from the others."""
    rank_before_cut: int = 0
    never_played: bool = False


def standings(
    state: State,
    setup: Setup,
    catalogue: Catalogue,
    through: int | None = None,
    individual: bool = False,
) -> list[Standing]:
    """Best first: by how far they came in any cut, points, each tiebreak, and the logged draw.

    The disqualified follow, and from format 2 those who never played come last of all.
    Teams are ranked where there are any, unless `individual`.
    """
    if individual and state.teaming and not state.teaming.on_boards:
        return _as_their_teams(state, standings(state, setup, catalogue, through))
    ranked_here = state.players if individual else state.entrants
    best_win, absent = None, set[str]()
    if setup.format >= 2:
        best_win, absent = exactly(state.scoring.for_best_win), _never_played(state, through)
    records = individuals if individual and state.teaming else entrants
    ranking = Ranking(records(state, through), exactly(state.scoring.win), best_win)
    if state.teaming and state.teaming.on_boards and not individual:
        ranking = Ranking(ranking.entrants, exactly(state.teaming.win), exactly(state.teaming.win))
    rows = [
        Standing(entrant, never_played=entrant.id in absent)
        for entrant in ranking.entrants.values()
        if entrant.meetings or state.by_round(ranked_here[entrant.id].entered_in, through)
    ]
    out = state.disqualified(through)
    groups = _split(
        [rows], lambda r: (not r.never_played, r.entrant.id not in out, r.entrant.points)
    )
    offered = contributions.tiebreaks(catalogue)
    for name in state.tiebreaks:
        with contributions.pick(offered, name).blamed() as tiebreak:
            for group in groups:
                tied = [row.entrant for row in group]
                for row in group:
                    measure = tiebreak.measure(ranking, row.entrant, tied)
                    row.tiebreaks[name] = Measure(Fraction(measure.value), str(measure.working))
                    row.decided_by = name if len(group) > 1 else row.decided_by
        groups = _split(groups, lambda row, name=name: (row.tiebreaks[name].value,))  # type: ignore[misc]
    ranked: list[Standing] = []
    for group in groups:
        for row in sorted(group, key=lambda row: -_last_tiebreak(state, row.entrant.id)):
            row.decided_by = "draw" if len(group) > 1 else row.decided_by
            row.rank_before_cut = len(ranked) + 1
            ranked.append(row)
    progress = _progress_in_cut(state, through)
    return sorted(
        ranked, key=lambda r: (r.never_played, r.entrant.id in out, -progress.get(r.entrant.id, 0))
    )


def _as_their_teams(state: State, teams: list[Standing]) -> list[Standing]:
    """Those who play together share their team's row: that of now, or the last they played in."""
    team_of = {
        player: team
        for round_ in state.rounds
        for table in round_.tables.values()
        for team, side in zip(table.entrants, table.sides, strict=True)
        for player in side
    } | {player: name for name, team in state.teams.items() for player in team.players}
    players: dict[str | None, list[str]] = {}
    for player in state.players:
        players.setdefault(team_of.get(player), []).append(player)
    nothing = dict.fromkeys(state.tiebreaks, Measure(Fraction(0), "In no team: 0"))
    alone = Standing(Entrant(""), nothing, never_played=bool(state.rounds))
    rows = [
        replace(row, entrant=replace(row.entrant, id=player))
        for row in (*teams, alone)
        for player in players.get(row.entrant.id or None, ())
    ]
    before_cut = sorted(rows, key=lambda row: row.rank_before_cut or len(teams) + 1)
    for rank, row in enumerate(before_cut, 1):
        row.rank_before_cut = rank
    return rows


def _last_tiebreak(state: State, player: str) -> int:
    """The host picks the `draw` of a registration, so round 1's chance takes its place."""
    lots = state.lots
    return lots.last_tiebreak(player) if lots and lots.ranks else state.player_or_team(player).draw


def _never_played(state: State, through: int | None) -> set[str]:
    """Those with no table in any round. Nobody, until there is a round."""
    rounds = state.rounds[:through]
    tables = (table for round_ in rounds for table in round_.tables.values())
    # Anybody can arrange a league's game, so it counts only with its result.
    counted = (table for table in tables if table.result or not table.arrangement)
    seated = {who for table in counted for who in (*table.seated, *(table.teams or ()))}
    return {*state.players, *state.teams} - seated if seated else set()


def _split(
    groups: Sequence[list[Standing]], key: Callable[[Standing], tuple[Fraction | bool, ...]]
) -> list[list[Standing]]:
    return [
        list(tied) for g in groups for _, tied in groupby(sorted(g, key=key, reverse=True), key)
    ]


def _progress_in_cut(state: State, through: int | None) -> dict[str, int]:
    progress: dict[str, int] = {}
    seeds = state.cut.seeds if state.cut else ()
    for number, round_ in enumerate(cut_rounds(state, through), 1):
        for pairing in pairings(state, round_):
            going_on = advancing(pairing, seeds)
            progress |= {name: 2 * number + (name in going_on) for name in pairing.paired}
    if through is None and (last := champion(state)):
        progress[last] = max(progress.values(), default=0) + 1
    return progress


def champion(state: State) -> str | None:
    """The last player left in a cut."""
    rounds = cut_rounds(state)
    if not rounds or any(t.awaits_result for t in rounds[-1].tables.values()):
        return None
    left = to_be_paired(state) or still_in(state)
    alone = len(left) == 1 and state.entrants[left[0]].status != "disqualified"
    return left[0] if alone else None


def winner(state: State, setup: Setup, catalogue: Catalogue) -> str | None:
    """A cut's last player; or whoever ranks first once the organiser has finished."""
    if (last := champion(state)) or not state.finished:
        return last
    return standings(state, setup, catalogue)[0].entrant.id
