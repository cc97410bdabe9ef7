"""Deciding who is in which team."""

from collections.abc import Collection, Sequence

from msgspec import UNSET

from warband_core.errors import Illegal, Malformed, NotYours, TooLarge, WrongMoment
from warband_core.tournament import actions as a
from warband_core.tournament.parts import Roster
from warband_core.tournament.referee.requester import Requester
from warband_core.tournament.setup import MOST_PLAYERS, Teaming
from warband_core.tournament.state import State
from warband_core.tournament.tournament import Tournament


def teaming_of(state: State) -> Teaming:
    if state.teaming is None:
        detail = "This tournament is for single players. For teams, create one with `teams`."
        raise WrongMoment("no-teams", detail)
    return state.teaming


def check_teaming(state: State, new: Teaming) -> None:
    """The number of boards can be put right while no round stands."""
    was = state.teaming
    if not (was and was.play == new.play and (was.on_boards or was.size == new.size)):
        detail = "How teams play, and the size of those at one table, are fixed at creation."
        raise Malformed("malformed", detail)
    if was.size != new.size and state.rounds:
        detail = "The size of teams cannot change once they are paired. Withdraw the rounds first."
        raise WrongMoment("too-late", detail)
    for name, team in state.teams.items():
        if len(team.players) > new.longest_roster:
            detail = f"A team of {new.size} has at most {new.longest_roster} players with reserves"
            raise Illegal("team-size", f"{detail}. Take some out of {{{name}}} first.")


def next_teams(state: State, count: int) -> list[str]:
    return [f"t{len(state.teams) + len(state.dissolved) + n}" for n in range(1, count + 1)]


def set_teams(t: Tournament, requester: Requester, action: a.SetTeams) -> None:
    state = t.state
    requester.need_staff("make or change a team")
    check_rosters(state, action.teams, action.dissolved)
    for name in action.dissolved:
        state.team(name)
        state.check_never_paired(name, "Drop it instead")


def check_rosters(
    state: State,
    rosters: Sequence[Roster],
    dissolved: Sequence[str] = (),
    entering: Collection[str] = (),
) -> None:
    """`entering` are players whom the same entry brings."""
    teaming, named = teaming_of(state), [*(roster.team for roster in rosters), *dissolved]
    if not 0 < len(named) == len(set(named)):
        raise Malformed("malformed", "Name at least one team, and each only once.")
    _check_new_teams(state, [r.team for r in rosters if r.team not in state.teams])
    changed = [
        r for r in rosters if r.team not in state.teams or r.players != state.members(r.team)
    ]
    if changed or dissolved:  # A name can still be put right.
        state.check_not_finished()
    untouched, new = state.teams.keys() - {*dissolved, *(r.team for r in changed)}, set(entering)
    taken = {player: name for name in untouched for player in state.teams[name].players}
    for roster in changed:
        _check_length(teaming, roster, may_be_empty=roster.team in state.teams)
        for player in roster.players:
            if player not in new:
                state.player(player)
            if taken.get(player) == roster.team:
                raise Malformed("malformed", f"{{{player}}} is named twice; name each player once.")
            if player in taken:
                detail = (
                    f"{{{player}}} is already in {{{taken[player]}}}. Take them out of it first."
                )
                raise WrongMoment("in-a-team", detail)
            taken[player] = roster.team


def check_only_joins(state: State, rosters: Sequence[Roster], player: str) -> None:
    """Whoever signs up may start a team, or take the last place in one that has not played."""
    [roster, *others] = rosters
    team = state.teams.get(roster.team)
    joined = (*team.players, player) if team else (player,)
    renames = team is not None and roster.name is not UNSET
    if others or renames or roster.players != joined or roster.team in state.dissolved:
        raise NotYours("not-yours", "Whoever signs up can only add themselves to one team.")
    if state.was_paired(roster.team):
        fix = "Leave `team` empty, and ask the organiser to put you in it."
        raise NotYours("not-yours", f"{{{roster.team}}} has already been paired. {fix}")


def _check_new_teams(state: State, names: Sequence[str]) -> None:
    new = [name for name in names if name not in state.dissolved]
    if new != next_teams(state, len(new)):
        raise Malformed("malformed", "New teams take the next ids, in order.")
    if names and state.cut:
        raise WrongMoment("too-late", "No team can enter once there is a cut.")
    if len(state.teams) + len(state.dissolved) + len(new) > MOST_PLAYERS:
        raise TooLarge("too-many-players", f"A tournament has at most {MOST_PLAYERS} teams.")


def _check_length(teaming: Teaming, roster: Roster, may_be_empty: bool) -> None:
    if not (roster.players or may_be_empty):
        raise Illegal("team-size", "Choose at least one player for the team.")
    if len(roster.players) > teaming.longest_roster:
        reserves = f" and up to {teaming.size} reserves" * teaming.on_boards
        detail = f"A team here has {teaming.size} players{reserves}, not {len(roster.players)}."
        raise Illegal("team-size", detail)
