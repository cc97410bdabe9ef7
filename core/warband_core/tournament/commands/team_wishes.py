"""Putting players in the teams that a sheet, or a sign-up, names for them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from msgspec import UNSET

from warband_core.tournament import actions as a
from warband_core.tournament.commands.drafting import Drafting
from warband_core.tournament.parts import Roster
from warband_core.tournament.referee.teams import next_teams, teaming_of
from warband_core.tournament.state import State
from warband_core.tournament.tournament import Tournament, folded


class Wish(NamedTuple):
    player: str
    team: str | int
    """Its name; or, if it has none, a number that its players share."""
    board: int | None = None


@dataclass
class Placing:
    rosters: dict[str, list[str]] = field(default_factory=dict)
    """Every team's, as it will be."""
    names: dict[str, str] = field(default_factory=dict)
    """Of the teams that are given one."""
    denied: dict[str, Literal["team-full", "moved-by-hand"]] = field(default_factory=dict)
    """The players who do not get their wish."""
    full: list[str] = field(default_factory=list)
    """The teams that had no room for somebody."""


def place(t: Tournament, state: State, wishes: Sequence[Wish], upto: int) -> Placing:
    """With `state` as it was after entry `upto`. What staff corrected by hand stays."""
    groups: dict[str | int, list[Wish]] = {}
    for wish in wishes:
        key = folded(wish.team) if isinstance(wish.team, str) else wish.team
        groups.setdefault(key, []).append(wish)
    placing = Placing({name: [*team.players] for name, team in state.teams.items()})
    now = {player: name for name, team in state.teams.items() for player in team.players}
    known, (edited, left) = _by_any_name(t, state), _by_hand(t, upto)
    claimed = {known[key] for key in groups if key in known}
    moves: list[tuple[str | None, list[Wish]]] = []
    for key, group in groups.items():
        team = known.get(key) or _renamed(state, group, now, claimed)
        if team and key not in known and _takes_a_name(t, state, team, group[0].team):
            placing.names[team] = str(group[0].team)
        for player in (wish.player for wish in group if now.get(wish.player, "") != team):
            if player in left and team in (None, *left[player]) and (team or player in now):
                placing.denied[player] = "moved-by-hand"
            elif player in now:
                placing.rosters[now[player]].remove(player)
        if granted := [wish for wish in group if wish.player not in placing.denied]:
            moves.append((team, granted))
    # Only now, so that two full teams can exchange players.
    new, most = iter(next_teams(state, len(moves))), teaming_of(state).longest_roster
    for team, group in moves:
        if team is None:
            team = next(new)
            placing.names |= {team: group[0].team} if isinstance(group[0].team, str) else {}
        roster = placing.rosters.setdefault(team, [])
        roster += [wish.player for wish in group if wish.player not in roster]
        placing.denied |= dict.fromkeys(roster[most:], "team-full")
        placing.full += [team] * bool(roster[most:])
        boards = {} if team in edited else {wish.player: wish.board for wish in group}
        roster[:] = _in_board_order(roster[:most], boards)
    return placing


def rosters_of(drafting: Drafting, placing: Placing) -> tuple[Roster, ...]:
    """Those that change, with their new names sealed."""
    state, seal, names = drafting.tournament.state, drafting.sealer.seal, placing.names
    return tuple(
        Roster(
            team, (*players,), seal(f"teams/{team}/name", names[team]) if team in names else UNSET
        )
        for team, players in placing.rosters.items()
        if team in names or (*players,) != state.members(team)
    )


def _by_any_name(t: Tournament, state: State) -> dict[str | int, str]:
    """A sheet may still have a name that was corrected here. The names of now go first."""
    teams = state.teams.items()
    earlier = [(t.log.text(name), team) for team, each in teams for name in each.earlier_names]
    now = [(t.log.text(each.name) or t.name_of(team), team) for team, each in teams]
    return {folded(name): team for name, team in (*earlier, *now) if name}


def _renamed(
    state: State, group: Sequence[Wish], now: Mapping[str, str], claimed: set[str]
) -> str | None:
    """The team that these players are, under another name or none."""
    players = {wish.player for wish in group}
    teams = {now[player] for player in players if player in now} - claimed
    whole = [team for team in teams if players >= {*state.members(team)}]
    return whole[0] if len(whole) == 1 else None


def _takes_a_name(t: Tournament, state: State, team: str, name: str | int) -> bool:
    sealed = state.teams[team].name
    is_erased = sealed is not None and t.log.text(sealed) is None
    return isinstance(name, str) and not is_erased


def _by_hand(t: Tournament, upto: int) -> tuple[set[str], dict[str, set[str]]]:
    """The teams whose players staff have chosen, and by player those they were taken out of."""
    rosters: dict[str, tuple[str, ...]] = {}
    edited, left = set[str](), dict[str, set[str]]()
    for action in (entry.action for entry in t.entries[: upto + 1]):
        if isinstance(action, a.SetTeams):
            after = {r.team: r.players for r in action.teams} | dict.fromkeys(action.dissolved, ())
            for team, players in after.items():
                edited |= {team} if players != rosters.get(team, players) else set()
                for player in {*rosters.get(team, ())} - {*players}:
                    left.setdefault(player, set()).add(team)
        if isinstance(action, a.SetTeams | a.Register):
            rosters |= {roster.team: roster.players for roster in action.teams}
    return edited, left


def _in_board_order(players: Sequence[str], boards: Mapping[str, int | None]) -> list[str]:
    """Those with no board fill the gaps."""
    numbered = sorted((n, at) for at, player in enumerate(players) if (n := boards.get(player)))
    order = [player for player in players if not boards.get(player)]
    for done, (board, at) in enumerate(numbered):
        after = order.index(players[numbered[done - 1][1]]) + 1 if done else 0
        order.insert(max(board - 1, after), players[at])
    return order
