"""The standings as the routes and pages show them."""

import asyncio
from collections import defaultdict
from fractions import Fraction
from typing import Literal

from msgspec import UNSET, Struct, UnsetType
from msgspec.structs import replace

from warband_core.tournament import awards
from warband_core.tournament.events import Ranked
from warband_core.tournament.parts import Status
from warband_core.tournament.referee.teams import teaming_of
from warband_core.tournament.setup import exactly
from warband_core.tournament.standings import Standing, standings
from warband_core.tournament.state import Player, State
from warband_core.tournament.tournament import Tournament
from warband_core.wording import put_names
from warband_service.hosting.kinds.tournament import HostedTournament
from warband_service.hosting.writer import Appended
from warband_service.web.schemas import Receipted

Of = Literal["players", "teams"]


class Played(Struct):
    round: int
    opponent: str | None
    kind: str
    result: str
    points: float
    vp: tuple[int, int]
    game_points: float | UnsetType = UNSET
    """For a team on boards."""


class StandingView(Struct):
    rank: int
    player: str
    """In a team's row, its id again."""
    name: str
    points: float
    tiebreaks: dict[str, float]
    club: str | None
    status: Status
    record: tuple[int, int, int]
    """Wins, draws and losses."""
    penalty_points: float
    rank_before_cut: int
    decided_by: str
    working: dict[str, str]
    """The sum behind each tiebreak."""
    rounds: list[Played]
    never_played: bool
    """They had no table in any round, and come last. Never so in a tournament of format 1."""
    played: int
    """Their games with a result, forfeits too, before any cut."""
    bonus_points: float
    scores: dict[str, float]
    """By category, those that were given. A team's is the mean of its players'."""
    total: float
    """The points, and each score times its weight."""
    ranks: dict[str, int]
    """By `total`, and in each category, where equal scores share a rank."""
    team: str | UnsetType | None = UNSET
    """Where there are teams: this one, or the player's."""
    players: tuple[str, ...] | UnsetType = UNSET
    """In a team's row."""
    game_points: float | UnsetType = UNSET
    """In the row of a team on boards, whose `points` are match points."""


class Standings(Struct):
    seq: int
    round: int
    standings: list[StandingView]
    ranked: int
    """The size of the field: the rows, less those who never played."""
    awards: dict[str, tuple[str, ...]]
    """Who leads by `total`, and in each category. Empty if there are no categories."""


class Ordered(Receipted):
    players: list[str]
    """Best first."""


def ordered(appended: Appended) -> Ordered:
    """The answer to a cut or a finish."""
    players = [p for event in appended.events if isinstance(event, Ranked) for p in event.players]
    return Ordered(appended.seq, appended.receipt, players)


async def standings_of(
    hosted: HostedTournament, through: int | None, of: Of = "players"
) -> Standings:
    """Worked out once for each entry, however many are reading."""
    t, memo = hosted.subject, hosted.memo
    if through:
        t.state.round(through)
    if of == "teams":
        teaming_of(t.state)
    if (key := ("standings", through, of)) not in memo:
        work = asyncio.to_thread(standings_view, t, t.state, t.seq, through, of)
        memo[key] = asyncio.ensure_future(work)
    worked_out: Standings = await asyncio.shield(memo[key])
    return worked_out


def ranked_by(standings: Standings, state: State, by: str) -> Standings:
    """By `points`, as they are; by `total`; or by a category."""
    if by == awards.POINTS:
        return standings
    if by != awards.TOTAL:
        awards.category_of(state, by)
    rows = [replace(row, rank=row.ranks.get(by, row.rank)) for row in standings.standings]
    return replace(standings, standings=sorted(rows, key=lambda row: row.rank))


def standings_view(
    t: Tournament, state: State, seq: int, through: int | None, of: Of = "players"
) -> Standings:
    names = {who: t.name_of(who) or who for who in (*state.players, *state.teams)}
    team_of = {who: team for team in state.teams for who in (team, *state.members(team))}
    rows = standings(state, t.setup, t.catalogue, through, individual=of == "players")
    tallies = awards.tallies(state, rows)
    ranks, bonuses = awards.ranks(state, tallies), defaultdict[str, Fraction](Fraction)
    for given in state.penalties.values():
        if given.is_bonus and state.by_round(given.round, through):
            shared = state.members(given.player) if state.boards == 1 else ()
            for who in {given.player, *shared}:
                bonuses[who] -= exactly(given.points)

    def shown(rank: int, row: Standing) -> StandingView:
        entrant, player = row.entrant, state.player_or_team(row.entrant.id)
        sums = [m.game_points for m in entrant.meetings if m.game_points is not None]
        results = [meeting.result for meeting in entrant.meetings]
        return StandingView(
            rank=rank,
            player=entrant.id,
            name=names[entrant.id],
            points=as_number(entrant.points),
            tiebreaks={name: as_number(measure.value) for name, measure in row.tiebreaks.items()},
            club=t.log.text(player.person.club) if isinstance(player, Player) else None,
            status=player.status,
            record=(results.count("win"), results.count("draw"), results.count("loss")),
            penalty_points=as_number(entrant.earned + bonuses[entrant.id] - entrant.points),
            rank_before_cut=row.rank_before_cut,
            decided_by=row.decided_by,
            working={name: put_names(m.working, names.get) for name, m in row.tiebreaks.items()},
            rounds=[
                Played(
                    m.round,
                    m.opponent,
                    m.kind,
                    m.result,
                    as_number(m.points),
                    (m.vp_for, m.vp_against),
                    UNSET if m.game_points is None else as_number(m.game_points),
                )
                for m in entrant.meetings
            ],
            never_played=row.never_played,
            bonus_points=as_number(bonuses[entrant.id]),
            scores={name: as_number(score) for name, score in tallies[rank - 1].scores.items()},
            total=as_number(tallies[rank - 1].total),
            ranks=ranks[entrant.id],
            team=team_of.get(entrant.id) if state.teaming else UNSET,
            players=state.members(entrant.id) if of == "teams" else UNSET,
            game_points=as_number(sum(sums, Fraction(0)))
            if of == "teams" and state.boards > 1
            else UNSET,
            played=len(entrant.meetings) - entrant.byes,
        )

    as_of = len(state.rounds) if through is None else through
    ranked = sum(not row.never_played for row in rows)
    views = [shown(rank, row) for rank, row in enumerate(rows, 1)]
    return Standings(seq, as_of, views, ranked, awards.leaders(state, tallies))


def as_number(value: Fraction) -> float:
    """A whole one has no `.0`."""
    return int(value) if value.denominator == 1 else float(value)
