"""Arranging and calling off a league's games, and the rules that bind only new entries."""

from typing import NamedTuple

from warband_core.errors import WrongMoment
from warband_core.game.setup import is_staff
from warband_core.game.state.game import Game
from warband_core.log.log import new_log_id
from warband_core.tournament import actions as a
from warband_core.tournament.commands.drafting import Drafting
from warband_core.tournament.draws.lots import secret_of
from warband_core.tournament.league.allowance import Allowances
from warband_core.tournament.league.play import is_bound_by_play
from warband_core.tournament.league.referee import check_may_arrange, next_table
from warband_core.tournament.state import State
from warband_core.tournament.tournament import Tournament

MOST_UNANSWERED = 10
"""The games that one player may have arranged and no opponent has taken up."""
MOST_CALLED_OFF = 30
"""The games of one player's arranging that players may call off, before only staff arrange more."""


class Arrange(NamedTuple):
    """A game between two players. If they have one open, it means that one, and accepts it."""

    players: tuple[str, str]


class CallOff(NamedTuple):
    table: int | None = None
    """By default, every game that has no result."""


Command = Arrange | CallOff


def arrange(drafting: Drafting, command: Arrange) -> a.ArrangeGame | a.AcceptGame:
    t, by, notary = drafting.tournament, drafting.requester.by, drafting.notary
    check_may_arrange(t, drafting.requester, command.players)
    state, games = t.state, Allowances(t.state)
    if waiting := games.open_between(*command.players, by):
        return a.AcceptGame(1, waiting.number)
    if not is_staff(by):
        _check_share_of_games(t, games, by)
    game = new_log_id(notary.random) if t.setup.hosted else None
    secret = secret_of(notary.key, t.setup.log, 1) if state.lots and not state.rounds else None
    return a.ArrangeGame(1, next_table(state), command.players, game, secret)


def call_off(drafting: Drafting, command: CallOff) -> a.CallOffGames:
    state, by = drafting.tournament.state, drafting.requester.by
    if command.table is None:
        drafting.requester.need_staff("call off every unplayed game")
        return a.CallOffGames(tuple(t.number for t in Allowances(state).tables if t.awaits_result))
    action = a.CallOffGames((command.table,))
    drafting.decide(action)
    table = state.round(1).table(command.table)
    if table.game and not is_staff(by) and is_bound_by_play(table, drafting.games[table.game], by):
        detail = "Play has begun, so only staff can call this game off. Concede, or call a judge."
        raise WrongMoment("too-late", detail)
    return action


def games_to_lock(state: State, command: CallOff) -> list[str]:
    """So that no move slips in between looking at a game and calling it off."""
    meant = (
        table
        for table in Allowances(state).tables
        if (table.awaits_result if command.table is None else table.number == command.table)
    )
    return [table.game for table in meant if table.game]


def acceptance_by_play(t: Tournament, game: Game, seat: str) -> a.AcceptGame | None:
    """A player's first move in a game that their opponent arranged accepts it."""
    place = game.setup.table
    table = place and t.state.table_of_game(game.log.id, place.round, place.table)
    if place and table and table.arrangement and (player := place.players.get(seat)):
        return None if player in table.arrangement.agreed else a.AcceptGame(1, table.number)
    return None


def _check_share_of_games(t: Tournament, games: Allowances, by: str) -> None:
    standing = [table.arrangement for table in games.tables]
    unanswered = sum(terms.agreed == {by} for terms in standing if terms)
    if unanswered >= MOST_UNANSWERED:
        detail = f"You have arranged {unanswered} games that no opponent has taken up yet"
        raise WrongMoment("too-many-games", f"{detail}. Finish one, or call one off.")
    void = [table.arrangement for table in t.state.called_off.values()]
    enders = [t.entries[each.called_off_in or 0].by for each in void if each and each.by == by]
    if (wasted := sum(not is_staff(ender) for ender in enders)) >= MOST_CALLED_OFF:
        detail = f"{wasted} games that you arranged have been called off"
        raise WrongMoment("too-many-games", f"{detail}. Let your opponent or a judge arrange it.")
