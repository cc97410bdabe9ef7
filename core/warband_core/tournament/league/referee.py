"""Deciding a league's games: arranging, accepting and calling off. An audit asks here too."""

from collections import Counter

from warband_core.errors import Illegal, Malformed, NotFound, WrongMoment
from warband_core.game.setup import is_staff
from warband_core.tournament import actions as a
from warband_core.tournament.league.allowance import Allowances
from warband_core.tournament.parts import Seating
from warband_core.tournament.referee.requester import Requester
from warband_core.tournament.referee.rounds import check_games
from warband_core.tournament.state import State
from warband_core.tournament.tables import Table
from warband_core.tournament.tournament import Tournament


def check_is_league(t: Tournament) -> None:
    if not t.setup.is_league:
        detail = "Only in a league do players arrange games. Here the organiser pairs each round."
        raise WrongMoment("not-a-league", detail)


def check_may_arrange(t: Tournament, requester: Requester, players: tuple[str, str]) -> None:
    check_is_league(t)
    if requester.by not in players:
        requester.need_staff("arrange a game between others")
    for player in players:
        t.state.player(player)
    if players[0] == players[1]:
        raise Malformed("malformed", "A game needs two different `players`.")
    _check_still_running(t.state)


def next_table(state: State) -> int:
    """The number of a game that was called off is not given again."""
    return len(state.rounds[0].tables) + len(state.called_off) + 1 if state.rounds else 1


def arrange_game(t: Tournament, requester: Requester, action: a.ArrangeGame) -> None:
    state, games = t.state, Allowances(t.state)
    check_may_arrange(t, requester, action.players)
    if (action.round, action.table) != (1, next_table(state)):
        raise Malformed("malformed", "A league's game takes the next table of round 1.")
    if waiting := games.open_between(*action.players, requester.by):
        raise WrongMoment("no-change", f"They have yet to finish game {waiting.number}.")
    if obstacle := games.between(*action.players, is_staff(requester.by)):
        raise obstacle.refusal()
    check_games(t, [Seating(action.table, action.players, action.game)])
    lots = None if state.rounds else state.lots
    if not (lots.promised(1, action.secret) if lots else action.secret is None):
        detail = "The first game, and no other, opens the `secret` that the host committed to."
        raise Malformed("malformed", detail)


def accept_game(t: Tournament, requester: Requester, action: a.AcceptGame) -> None:
    table = t.state.round(action.round).table(action.table)
    if table.arrangement is None:
        raise WrongMoment("not-a-league", "Only a game that was arranged is accepted.")
    if requester.by not in table.players:
        requester.need_staff("accept a game that is not their own")


def check_fits_league(t: Tournament, requester: Requester, action: a.AnyAction) -> None:
    """What a league asks of the actions that every tournament has."""
    state = t.state
    match action:
        case a.PairRound() if not state.cut:
            _refuse(requester, "A league pairs no rounds before its cut. Arrange a game instead.")
        case a.WithdrawRound(1) | a.SwapPlayers(1):
            _refuse(requester, "A league's games stand alone. Call off those that are wrong.")
        case a.SetClock(1):
            _refuse(requester, "A league has no round timer: its games are played at any time.")
        case a.MakeCut() | a.Finish(True) if is_staff(requester.by) and not state.has_result:
            if not (state.cut or state.finished):
                raise WrongMoment("too-early", "No game of this league has a result yet.")


def check_allowed_one_more(t: Tournament, by: str, action: a.AnyAction, has_result: bool) -> None:
    """For an action that the rest of the rules accept: whoever it binds to a game has room."""
    if not (has_result or isinstance(action, a.AcceptGame | a.ReportResult)):
        return
    assert isinstance(action, a.TableAction)
    table = t.state.round(action.round).table(action.table)
    if table.arrangement and t.state.settings.most_games:
        for player in table.seated if has_result else table.spoken_for_by(by):
            if player not in table.arrangement.agreed and (
                obstacle := Allowances(t.state).spent(player)
            ):
                raise obstacle.refusal()


def call_off_games(t: Tournament, requester: Requester, action: a.CallOffGames) -> None:
    check_is_league(t)
    if not action.tables or action.tables[1:]:
        requester.need_staff("call off several games")
    if not 0 < len(action.tables) == len(set(action.tables)):
        raise WrongMoment("no-change", "There is no game to call off.")
    called_off = t.state.called_off
    for number in action.tables:
        if number in called_off:
            raise WrongMoment("no-change", f"Game {number} is already called off.")
    tables = [t.state.round(1).table(number) for number in action.tables]
    if requester.by not in tables[0].players:
        requester.need_staff("call off a game that is not their own")
    t.state.check_not_finished()
    if is_staff(requester.by):
        requester.need_reason("call off a game")
    elif why := binds(tables[0], requester.by):
        raise WrongMoment("too-late", f"{why}, so only staff can call it off. Call a judge.")


def binds(table: Table, player: str) -> str | None:
    """Why a player can no longer call off a game, apart from any play in it."""
    if table.result:
        return "This game has a result"
    if table.dispute:
        return "This game is disputed"
    return "Your opponent has reported this game" if table.reports.keys() - {player} else None


def reinstate_games(t: Tournament, requester: Requester, action: a.ReinstateGames) -> None:
    requester.need_staff("bring back a game that was called off")
    state, games = t.state, Allowances(t.state)
    back = [
        (table, terms)
        for table in state.called_off.values()
        if (terms := table.arrangement) and terms.called_off_in == action.entry
    ]
    if not back:
        raise NotFound("no-such-table", f"No game stands called off by entry {action.entry}.")
    state.check_not_finished()
    requester.need_reason("bring back a game that was called off")
    # What has been arranged in their place may have taken their room.
    used = Counter(player for _, terms in back for player in terms.agreed)
    met = Counter(tuple(sorted(table.seated)) for table, _ in back)
    for obstacle in (
        *(games.spent(player, more) for player, more in used.items()),
        *(games.met_enough(one, other, more) for (one, other), more in met.items()),
    ):
        if obstacle:
            raise obstacle.refusal()


def _check_still_running(state: State) -> None:
    state.check_not_finished()
    if state.cut:
        raise WrongMoment("too-late", "The league has made its cut, so no more games are arranged.")


def _refuse(requester: Requester, detail: str) -> None:
    requester.need_staff("run the rounds")
    raise Illegal("league", detail, "cannot-pair")
