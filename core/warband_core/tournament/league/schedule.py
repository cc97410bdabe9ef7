"""A round robin with all its rounds open: opening them, and what a drop or a late entry needs."""

from typing import NamedTuple

from warband_core.errors import TooLarge, WrongMoment
from warband_core.rules.loading import contributions
from warband_core.tournament import actions as a
from warband_core.tournament.commands.drafting import Drafting
from warband_core.tournament.commands.results import GiveResult
from warband_core.tournament.commands.rounds import PairNext, SeatLatePlayer, pair_next
from warband_core.tournament.records import as_if_played, can_play, entrants, to_be_paired
from warband_core.tournament.referee.hard_rules import rematch_is_certain
from warband_core.tournament.referee.rounds import check_may_pair
from warband_core.tournament.state import State
from warband_core.tournament.tables import Table
from warband_core.tournament.tournament import Tournament

MOST_OPEN_GAMES = 1000


class OpenNextRound(NamedTuple):
    """It comes to no action once all are open, so that two requests at once open none too many."""


def check_all_open(state: State) -> None:
    if state.cut or not state.settings.all_rounds_open:
        detail = "This is for a round robin with `all_rounds_open`, before any cut."
        raise WrongMoment("not-all-open", detail)


def rounds_to_open(t: Tournament, state: State) -> int:
    """No more, once another round would repeat a game."""
    if state.rounds and rematch_is_certain(state):
        return 0
    offered = contributions.pick(contributions.pairing_systems(t.catalogue), t.setup.system)
    with offered.blamed() as system:
        planned = state.settings.rounds or int(system.rounds(len(to_be_paired(state))))
    return max(0, planned - len(state.rounds))


def open_next_round(drafting: Drafting, _: OpenNextRound) -> a.PairRound | None:
    t, state = drafting.tournament, drafting.tournament.state
    check_all_open(state)
    if not state.rounds:
        check_may_pair(state, drafting.requester)
    if not (left := rounds_to_open(t, state)):
        return None
    if (games := left * (len(to_be_paired(state)) // 2) * state.boards) > MOST_OPEN_GAMES:
        detail = f"That would open {games:,} games, and the limit is {MOST_OPEN_GAMES:,}"
        raise TooLarge("too-many-games", f"{detail}. Set fewer `rounds`, or run a league.")
    return pair_next(drafting, PairNext())


def forfeits_of(state: State, who: str) -> list[GiveResult]:
    """For a player or team. A game that is reported or disputed is left for a judge to look at."""
    check_all_open(state)
    if state.player_or_team(who).status == "active":
        raise WrongMoment("too-early", "Drop them first; then their games can be forfeited.")
    forfeits = []
    for round_ in state.rounds:
        for table in (each for each in round_.tables.values() if each.holds(who)):
            side = table.side_of(who)
            untouched = table.awaits_result and not (table.reports or table.dispute)
            if untouched and not _can_field(state, table, side):
                winner = table.against(who) if _can_field(state, table, 1 - side) else None
                forfeits.append(GiveResult(round_.number, table.number, winner, forfeit=True))
    return forfeits


def byes_for(state: State, late: str) -> list[SeatLatePlayer]:
    """Those of entrants who are still in, and whom the late one does not meet already."""
    check_all_open(state)
    state.team(late) if state.teaming else state.player(late)
    met, seats = entrants(as_if_played(state))[late].met, []
    for round_ in (each for each in state.rounds if not each.table_of(late)):
        for table in round_.tables.values():
            idle = table.entrants[0]
            if table.is_bye and idle not in met and can_play(state, idle):
                met.add(idle)
                seats.append(SeatLatePlayer(round_.number, table.number, late))
                break
    return seats


def _can_field(state: State, table: Table, side: int) -> bool:
    """In doubles, one partner can play on alone."""

    def is_in(who: str | None) -> bool:
        return who is not None and state.player_or_team(who).status == "active"

    return is_in(table.entrants[side]) and any(map(is_in, table.sides[side]))
