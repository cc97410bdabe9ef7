"""Deciding who is in a tournament: sign-ups, drops, judges, tokens and erasures."""

from collections.abc import Sequence
from datetime import datetime

from warband_core.errors import Malformed, NotFound, NotYours, TooLarge, WrongMoment
from warband_core.game.clock.terms import check_terms
from warband_core.log.entry import HOST
from warband_core.tournament import actions as a
from warband_core.tournament.league.terms import check_settings_fit
from warband_core.tournament.referee.requester import Requester
from warband_core.tournament.referee.scores import change_categories
from warband_core.tournament.referee.teams import check_only_joins, check_rosters, check_teaming
from warband_core.tournament.setup import GUEST, MOST_PLAYERS, ORGANISER, Settings, Setup
from warband_core.tournament.state import State
from warband_core.tournament.tournament import Tournament, erasable_in


def check_settings(settings: Settings, setup: Setup) -> None:
    check_settings_fit(settings, setup)
    if settings.lists and setup.game is None and not settings.text_lists:
        raise Malformed("malformed", "Without `rules`, army lists can only be `text_lists`.")
    if settings.clock:
        check_terms(settings.clock)
        if not setup.hosted:
            detail = "A `clock` needs hosted games. Choose rules and host them, or have no clock."
            raise Malformed("malformed", detail)


def deadline_of(settings: Settings) -> datetime | None:
    """None also if only another Python reads it, as 3.14 reads 24:00. An audit then says so."""
    try:
        return moment_of(settings.list_deadline or "", "The deadline")
    except Malformed:
        return None


def moment_of(text: str, what: str) -> datetime:
    try:
        if (moment := datetime.fromisoformat(text)).tzinfo:
            return moment
    except ValueError:
        pass
    example = "2027-03-06T09:00:00+01:00"
    raise Malformed("malformed", f"{what} needs a date, time and time zone, as in {example}.")


def configure(t: Tournament, requester: Requester, action: a.Configure) -> None:
    requester.need_organiser("change the settings")
    check_settings(action.settings, t.setup)
    played = sum(not round_.cut for round_ in t.state.rounds)
    if (action.settings.rounds or played) < played:
        raise WrongMoment("too-late", f"{played} rounds are already paired; withdraw one first.")
    if action.categories is not None:
        change_categories(t, requester, action.categories)
    if action.teaming:
        check_teaming(t.state, action.teaming)
    reorders = any(each is not None for each in (action.scoring, action.tiebreaks, action.teaming))
    if reorders:
        t.state.check_not_finished()
    if (reorders or action.name) and t.state.has_result:
        requester.need_reason("change the name, scoring or tiebreaks once there is a result")


def next_players(state: State, count: int) -> list[str]:
    return [
        f"p{len(state.players) + len(state.removed) + number}" for number in range(1, count + 1)
    ]


def register(t: Tournament, requester: Requester, action: a.Register) -> None:
    state, count = t.state, len(action.players)
    if requester.by != GUEST:
        requester.need_staff("enter players")
    elif not state.settings.registration or count != 1 or action.changed:
        raise NotYours("registration-closed", "Registration is not open; ask the organiser.")
    elif action.teams:
        check_only_joins(state, action.teams, action.players[0].player)
    if action.changed:
        _check_each_once(state, [person.player for person in action.changed])
    if action.teams:
        check_rosters(state, action.teams, entering=[each.player for each in action.players])
    if not count and (action.changed or action.teams):
        return
    _check_may_enter(state)
    if not count or [each.player for each in action.players] != next_players(state, count):
        raise Malformed("malformed", "New players take the next ids, in order.")
    _check_room(state, count)
    if len(state.players) + len(state.removed) + count > MOST_PLAYERS:
        raise TooLarge("too-many-players", f"A tournament has at most {MOST_PLAYERS} players.")


def _check_may_enter(state: State) -> None:
    if state.finished or state.cut:
        raise WrongMoment("too-late", "Nobody can enter once there is a cut or a final result.")


def _check_each_once(state: State, players: Sequence[str]) -> None:
    for player in players:
        state.player(player)
    if not 0 < len(players) == len(set(players)):
        raise Malformed("malformed", "Name at least one player, and each only once.")


def remove_players(t: Tournament, requester: Requester, action: a.RemovePlayers) -> None:
    state = t.state
    requester.need_staff("remove a player")
    _check_each_once(state, action.players)
    state.check_not_finished()
    for name in action.players:
        state.check_never_paired(name, "Drop them instead")


def reinstate_players(t: Tournament, requester: Requester, action: a.ReinstatePlayers) -> None:
    state, names = t.state, action.players
    requester.need_staff("put back a removed player")
    if not 0 < len(names) == len(state.removed.keys() & names):
        raise NotFound("no-such-player", "Only players who were removed can be put back.")
    _check_may_enter(state)
    if active := sum(state.removed[name].player.status == "active" for name in names):
        _check_room(state, active)


def _check_room(state: State, more: int) -> None:
    cap, active = state.settings.cap, sum(p.status == "active" for p in state.players.values())
    if cap is not None and active + more > cap:
        room = f"there is room for {max(0, cap - active)} more, not {more}"
        raise WrongMoment("full", f"The tournament is capped at {cap} players: {room}.")


def edit_player(t: Tournament, requester: Requester, action: a.EditPlayer) -> None:
    requester.need_staff("change a player's details")
    t.state.player(action.person.player)


def set_status(t: Tournament, requester: Requester, action: a.SetStatus) -> None:
    was = t.state.player_or_team(action.player).status
    if "disqualified" in (was, action.status):
        requester.need_staff("disqualify a player, or lift that")
        requester.need_reason("disqualify a player, or to lift that")
    elif action.status == "dropped":
        requester.need_staff("drop a player", or_player=action.player)
    else:
        requester.need_staff("bring a player back")
    t.state.check_not_finished()
    # A drop must not lift a disqualification by the way.
    if was == action.status or (was, action.status) == ("disqualified", "dropped"):
        raise WrongMoment("no-change", f"{{{action.player}}} is already {was}.")
    if action.status == "active" and action.player in t.state.players:
        _check_room(t.state, 1)


def check_in(t: Tournament, requester: Requester, action: a.CheckIn) -> None:
    t.state.player_or_team(action.player)
    if requester.by not in t.state.members(action.player):
        requester.need_staff("check a player in", or_player=action.player)
    if not t.state.settings.check_in:
        raise WrongMoment("no-check-in", "This tournament has no check-in; everybody is paired.")


def pin_table(t: Tournament, requester: Requester, action: a.PinTable) -> None:
    t.state.player(action.player)
    requester.need_staff("pin a table")
    for name, other in t.state.players.items():
        if action.table and other.pinned == action.table and name != action.player:
            raise WrongMoment("pinned", f"Table {action.table} is pinned for {{{name}}}.")


def next_judge(state: State) -> str:
    return f"j{len(state.judges) + 1}"


def add_judge(t: Tournament, requester: Requester, action: a.AddJudge) -> None:
    requester.need_organiser("appoint a judge")
    if action.judge != next_judge(t.state):
        raise Malformed("malformed", "A new judge takes the next id.")


def replace_token(t: Tournament, requester: Requester, action: a.ReplaceToken) -> None:
    if action.holder not in (ORGANISER, *t.state.players, *t.state.judges):
        detail = "A tournament's tokens are held by organiser, judges (j1 …) and players (p1 …)."
        raise NotFound("no-such-player", detail)
    if requester.by not in (action.holder, HOST):
        requester.need_organiser("replace somebody else's token")


def erase(t: Tournament, requester: Requester, action: a.Erase) -> None:
    requester.need_organiser("erase a name or a text")
    if action.player is not None and action.player not in t.state.teams | t.state.dissolved:
        t.state.ever_entered(action.player)
    erasable = {seal.sealed for entry in t.entries for seal in erasable_in(entry)}
    if not erasable.issuperset(action.sealed):
        raise Malformed("not-erasable", "Only names and free text can be erased.")


def restore(t: Tournament, requester: Requester, action: a.Restore) -> None:
    if requester.by != HOST:
        raise NotYours("not-yours", "Only the host declares a restore.")
