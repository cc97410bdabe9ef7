"""Where a tournament meets its games: starting them, army lists, and results."""

import contextlib
from collections.abc import Mapping
from typing import Any

from msgspec import Raw

from warband_core.decoding import as_id, decode, encode
from warband_core.errors import Illegal, Malformed, WrongMoment
from warband_core.game.actions import Request, WentBack
from warband_core.game.referee.entries import draft_entry
from warband_core.game.setup import TablePlace, is_staff
from warband_core.game.start import NewGame, start_game
from warband_core.game.state.game import Game
from warband_core.game.words import words_for
from warband_core.log.entry import HOST, Draft, Notary
from warband_core.log.keys import SigningKey
from warband_core.log.sealing import Sealed
from warband_core.rules.interface.events import Ended, Result
from warband_core.rules.interface.messages import SIDES
from warband_core.rules.interface.tournaments import Pair
from warband_core.tournament.actions import GameResult
from warband_core.tournament.game_clocks import Timing, for_the_round
from warband_core.tournament.league.play import check_may_end
from warband_core.tournament.parts import Outcome
from warband_core.tournament.setup import Teaming
from warband_core.tournament.tables import Table
from warband_core.tournament.tournament import Tournament

Options = Mapping[str, Mapping[str, Any]]

_UNTIMED = Timing()


def full_seats(teaming: Teaming | None, hosted: bool) -> list[list[str]]:
    """Those of a table at which nobody is missing, by side. To check lists, one a side will do."""
    size = teaming.size if hosted and teaming and not teaming.on_boards else 1
    return [[f"{side}{number}" for number in range(1, size + 1)] for side in SIDES]


def layered(below: Options, above: Options) -> dict[str, dict[str, Any]]:
    options = {plugin: dict(each) for plugin, each in below.items()}
    for plugin, each in above.items():
        options.setdefault(as_id(plugin), {}).update(each)
    return options


def round_options(t: Tournament, changes: Options, notary: Notary) -> dict[str, Raw] | None:
    """Every option of a round's games, once a game has been shown to start with them."""
    if t.setup.game is None:
        if changes:
            raise Malformed("malformed", "`options` need a tournament with `rules`.")
        return None
    options = layered(_parsed(t.setup.game.options), changes)
    return _start(t, "trial", options, None, notary).setup.options


def place_of(t: Tournament, round_number: int, table: Table) -> TablePlace:
    players = {
        f"{side}{number}": player
        for side, lineup in zip(SIDES, table.sides, strict=True)
        for number, player in enumerate(lineup, 1)
    }
    return TablePlace(t.log.id, round_number, table.number, players)


def start_table(
    t: Tournament,
    log_id: str,
    place: TablePlace,
    options: Mapping[str, Raw],
    timing: Timing,
    joins_at: str | None,
    notary: Notary,
) -> Game:
    """A table's game, with each player's list mustered."""
    notary = notary.stopped_at(joins_at) if joins_at else notary
    game = _start(t, log_id, _parsed(options), place, notary, timing)
    for seat, player in place.players.items():
        # What this round's options forbid, the player musters by hand.
        with contextlib.suppress(Illegal, Malformed):
            for action in list_of(t, player):
                words = words_for(action, t.log)
                request = Request(HOST, game.codec.action(action), for_seat=seat, words=words)
                game.append(draft_entry(game, request, notary))
    if joins_at:
        game.append(draft_entry(game, for_the_round("start"), notary))
    return game


def list_of(t: Tournament, player: str) -> list[Raw]:
    """The actions that muster a player's list in force."""
    lists = t.state.players[player].lists
    return actions_in(t, lists[-1]) if lists else []


def actions_in(t: Tournament, army_list: Sealed) -> list[Raw]:
    """None are in a list that is plain text, or whose opening is not at hand."""
    opening = t.log.openings.get(army_list.sealed)
    if opening is None or army_list.sealed in t.state.text_lists:
        return []
    return decode(opening.value, list[Raw], "A list")


def seat_in(game: Game, holder: str | None) -> str | None:
    """Who a tournament's token is in one of its games. Players of other tables only watch."""
    if holder and is_staff(holder):
        return holder
    players = game.setup.table.players if game.setup.table else {}
    return next((seat for seat, player in players.items() if player == holder), None)


def check_not_withdrawn(t: Tournament, game: str, round_number: int, table: int) -> Table:
    if (standing := t.state.table_of_game(game, round_number, table)) is None:
        if t.setup.is_league and round_number == 1:
            raise WrongMoment("withdrawn", "This game was called off. Arrange another.")
        raise WrongMoment(
            "withdrawn", "This game is void: its pairing was changed. See the new pairings."
        )
    return standing


def result_for_table(
    t: Tournament, game: Game, draft: Draft, by: str, key: SigningKey
) -> GameResult | None:
    """What the tournament must record with a game's next entry. Raises if the game is void."""
    place = game.setup.table
    assert place, "only a tournament's game is asked about"
    players = check_not_withdrawn(t, game.log.id, place.round, place.table).players
    # Told from the game alone: on another node the tournament may be a moment behind it.
    outcome = outcome_of(_result_after(game, draft), players)
    if outcome == outcome_of(game.progress.result, players):
        return None
    table = t.state.round(place.round).table(place.table)
    check_may_end(t.state, table, place.players.get(by, by), outcome)
    checkpoint = game.log.checkpoint_with(draft).signed_by(key)
    return GameResult(place.round, place.table, outcome, checkpoint, by if is_staff(by) else None)


def _result_after(game: Game, draft: Draft) -> Result | None:
    """The game's result, were `draft` appended."""
    for event in game.codec.read_fully(draft.seq, draft.line, {}).events:
        if isinstance(event, Ended):
            return event.result
        if isinstance(event, WentBack):
            return game.history.progresses[event.to].result
    return game.progress.result


def outcome_of(result: Result | None, pair: Pair) -> Outcome | None:
    if result is None:
        return None
    players = dict(zip(SIDES, filter(None, pair), strict=True))
    vp = {players[side]: result.score.get(side, 0) for side in SIDES}
    return Outcome(players[result.winner] if result.winner else None, vp)


def result_of(outcome: Outcome, pair: Pair) -> Result:
    sides = dict(zip(filter(None, pair), SIDES, strict=True))
    score = {side: outcome.vp[player] for player, side in sides.items()}
    return Result(sides[outcome.winner] if outcome.winner else None, "ruling", score)


def agree(outcome: Outcome | None, other: Outcome | None) -> bool:
    """A game does not know whether its ruling was a forfeit."""
    return (outcome and (outcome.winner, outcome.vp)) == (other and (other.winner, other.vp))


def trial_game(t: Tournament, notary: Notary) -> Game:
    """A game that is never stored, to try lists in."""
    assert t.setup.game, "without rules, lists are plain text"
    return _start(t, "trial", _parsed(t.setup.game.options), None, notary)


def _start(
    t: Tournament,
    log_id: str,
    options: Options,
    place: TablePlace | None,
    notary: Notary,
    timing: Timing = _UNTIMED,
) -> Game:
    terms = t.setup.game
    assert terms, "only a tournament with rules has games"
    seats = full_seats(t.state.teaming, terms.hosted)
    if place:
        seats = [[seat for seat in side if seat in place.players] for side in seats]
    new = NewGame(
        terms.rules, seats, options, undo=terms.undo, judge=True, table=place,
        content=terms.content, format=t.setup.format,
        clock=timing.clock, clock_awaits=timing.awaits,
        versions={name: each.version for name, each in t.state.versions.items()},
    )  # fmt: skip
    return start_game(new, log_id, t.catalogue, notary)


def _parsed(options: Mapping[str, Raw]) -> dict[str, dict[str, Any]]:
    return decode(encode(options), dict[str, dict[str, Any]], "The options")
