"""Pairing, changing and publishing rounds, running their clocks, and making the cut."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from msgspec import Raw
from msgspec.structs import replace

from warband_core.errors import WrongMoment
from warband_core.game.setup import TablePlace
from warband_core.log.entry import HOST
from warband_core.log.log import new_log_id
from warband_core.rules.interface.tournaments import Pair
from warband_core.tournament import actions as a
from warband_core.tournament.actions import TournamentEntry
from warband_core.tournament.commands.drafting import Drafting
from warband_core.tournament.draws.lots import secret_of
from warband_core.tournament.folding.entries import fold
from warband_core.tournament.game_clocks import Timing, for_the_round, games_following, timing_of
from warband_core.tournament.games import Options, place_of, round_options
from warband_core.tournament.league.referee import check_fits_league
from warband_core.tournament.lineups import Pairs, laid_out, lineups_in, padded, pairs_in, pins_of
from warband_core.tournament.pairing import draw_round, methods_of, next_tables, seat, with_pins
from warband_core.tournament.parts import Seating
from warband_core.tournament.referee.hard_rules import check_everyone_plays_once
from warband_core.tournament.referee.reseating import (
    round_or_draft,
    swapped,
    tables_of_both,
    with_lineup,
)
from warband_core.tournament.referee.rounds import check_may_pair, with_late_entrant
from warband_core.tournament.referee.teams import teaming_of
from warband_core.tournament.start import known_system
from warband_core.tournament.state import Round, State
from warband_core.tournament.story.warnings import changes_since_draft, stale_draft_warning
from warband_core.tournament.tables import Table
from warband_core.tournament.tournament import Tournament


class PairNext(NamedTuple):
    pairs: Sequence[Pair] | None = None
    """By hand, in table order; by default, the pairing system's."""
    options: Options = {}
    draft: bool = False
    override: bool = False


class Swap(NamedTuple):
    """Two entrants change places, or two team-mates boards, in the draft or the latest round."""

    round: int
    one: str
    other: str
    override: bool = False


class Rearrange(NamedTuple):
    """A team's players for one round, in board order."""

    round: int
    team: str
    players: Sequence[str | None]


class Publish(NamedTuple):
    round: int
    override: bool = False
    unless_stale: bool = False


class SeatLatePlayer(NamedTuple):
    round: int
    table: int
    player: str
    override: bool = False


class CutTo(NamedTuple):
    size: int
    system: str


Command = PairNext | Swap | Rearrange | Publish | SeatLatePlayer | CutTo


class NewTable(NamedTuple):
    """What `start_table` needs to begin a table's game."""

    game: str
    place: TablePlace
    options: Mapping[str, Raw]
    timing: Timing
    joins_at: str | None
    """Set if its round's clock is already running, so that its own start at once."""


def pair_next(drafting: Drafting, command: PairNext) -> a.PairRound:
    tournament, pairs = drafting.tournament, command.pairs
    state, by_hand = tournament.state, pairs is not None
    if tournament.setup.is_league:
        check_fits_league(tournament, drafting.requester, a.PairRound(1, ()))
    check_may_pair(state, drafting.requester)
    options = round_options(tournament, command.options, drafting.notary)
    number, drawn_by = len(state.rounds) + 1, None
    if pairs is None:
        # A log with no commitment takes fresh chance for each draft.
        secret = _secret(drafting, number) or drafting.notary.random(16).hex()
        tables = draw_round(tournament, state, secret)
        drawn_by = methods_of(tournament, state) if state.lots else None
    else:
        check_everyone_plays_once(state, pairs)
        tables = seat(state, pairs, in_order=True)
    draft = a.PairRound(number, tables, True, by_hand, command.override, options, drawn_by=drawn_by)
    return draft if command.draft else _published(drafting, draft)


def swap(drafting: Drafting, command: Swap) -> a.PairRound | a.SwapPlayers | a.SetBoards:
    tournament, (number, one, other, override) = drafting.tournament, command
    state = tournament.state
    if boards := as_rearranging(state, command):
        return rearrange(drafting, boards)
    drafting.requester.need_organiser("swap players")
    if tournament.setup.is_league:
        check_fits_league(tournament, drafting.requester, a.SwapPlayers(number, (one, other), ()))
    if 1 <= number <= len(state.rounds):
        round_ = state.round(number)
        old = tables_of_both(state, round_, one, other)
        pairs = {table.pairing: swapped(table.entrants, one, other) for table in old}
        tables = laid_out(state, _keeping_pins(state, pairs), lineups_in(state, round_))
        return a.SwapPlayers(number, (one, other), _with_games(drafting, tables), override)
    draft = _draft(drafting, number)
    tables_of_both(state, draft, one, other)
    pairs = {t.pairing: swapped(t.entrants, one, other) for t in draft.tables.values()}
    marked = tournament.log.takes("pair-round.swapped")
    tables = with_pins(state, pairs)
    return a.PairRound(number, tables, True, by_hand=True, options=draft.options, swapped=marked)


def _keeping_pins(state: State, pairs: Pairs) -> Pairs:
    """No third table may move, so the two pairs change tables if that keeps more pins."""

    def pins_kept(way: Pairs) -> int:
        return sum(n in pins_of(state, each) for n, pair in way.items() if pair[1] for each in pair)

    ways = (list(pairs.values()), list(pairs.values())[::-1])
    return max((dict(zip(pairs, way, strict=True)) for way in ways), key=pins_kept)


def as_rearranging(state: State, command: Swap) -> Rearrange | None:
    """A swap of two team-mates, one of whom may be a reserve, is one of boards."""
    number, one, other, _ = command
    if state.boards == 1 or not (team := state.team_of(one)) or team != state.team_of(other):
        return None
    sitting = lineups_in(state, round_or_draft(state, number)).get(team, ())
    return Rearrange(number, team, [{one: other, other: one}.get(p or "", p) for p in sitting])


def rearrange(drafting: Drafting, command: Rearrange) -> a.SetBoards:
    drafting.requester.need_staff("rearrange a team's boards")
    state, (number, team, players) = drafting.tournament.state, command
    round_, lineup = round_or_draft(state, number), padded(players, teaming_of(state).size)
    tables = tuple(with_lineup(state, round_, team, lineup))
    games = [drafting.games.get(round_.table(seat.table).game or "") for seat in tables]
    steps = (e for g in games if g for e in g.entries if not g.history.is_aside(e.seq))
    if any(entry.by != HOST for entry in steps):
        drafting.requester.need_reason("rearrange a board whose game has begun, which voids it")
    if round_ is not state.draft:
        tables = _with_games(drafting, tables)
    return a.SetBoards(number, team, lineup, tables)


def publish(drafting: Drafting, command: Publish) -> a.PairRound:
    drafting.requester.need_organiser("publish a round")
    draft = _draft(drafting, command.round)
    if command.unless_stale and (changes := changes_since_draft(drafting.tournament.state)):
        raise WrongMoment("stale-draft", stale_draft_warning(changes))
    tables = next_tables(drafting.tournament.state, pairs_in(draft.tables.values()))
    same = a.PairRound(draft.number, tables, True, draft.by_hand, command.override, draft.options)
    return _published(drafting, same)


def _published(drafting: Drafting, draft: a.PairRound) -> a.PairRound:
    tables, secret = _with_games(drafting, draft.tables), _secret(drafting, draft.round)
    return replace(draft, draft=False, tables=tables, secret=secret)


def _secret(drafting: Drafting, number: int) -> str | None:
    lots = drafting.tournament.state.lots
    return secret_of(drafting.notary.key, lots.log, number) if lots else None


def seat_late_player(drafting: Drafting, command: SeatLatePlayer) -> a.TakeByeSeat:
    number, table, player, override = command
    state = drafting.tournament.state
    if not state.teaming:
        return a.TakeByeSeat(number, table, player, _new_game_id(drafting), override)
    drafting.requester.need_organiser("seat a late team")
    state.team(player)
    tables = with_late_entrant(state, state.round(number), state.round(number).table(table), player)
    return a.TakeByeSeat(number, table, player, None, override, _with_games(drafting, tables))


def cut_to(drafting: Drafting, command: CutTo) -> a.MakeCut:
    system = known_system(drafting.tournament.catalogue, command.system, cut=True)
    return a.MakeCut(command.size, system)


def run_clock(drafting: Drafting, action: a.SetClock) -> a.SetClock:
    """A round's clock takes those of its games with it."""
    drafting.decide(action)
    for name in games_following(drafting.tournament.state, action):
        change = for_the_round("start" if action.do == "start" else "pause")
        drafting.write_to_game(drafting.games[name], change)
    return action


def new_tables(tournament: Tournament, accepted: TournamentEntry) -> list[NewTable]:
    opened = {game: number for (number, _), game in a.games_opened(accepted.action).items() if game}
    if not opened:
        return []
    round_ = fold(tournament.state, tournament.setup, accepted).round(max(opened.values()))
    running = round_.timed and round_.game_clock and round_.clock.running_since
    return [
        NewTable(
            table.game,
            place_of(tournament, round_.number, table),
            round_.options or {},
            timing_of(round_, table),
            accepted.at if running else None,
        )
        for table in round_.tables.values()
        if table.game and table.game in opened
    ]


def _draft(drafting: Drafting, number: int) -> Round:
    draft = drafting.tournament.state.draft
    if draft is None or draft.number != number:
        raise WrongMoment("no-draft", f"Round {number} is not a draft.")
    return draft


def _with_games(drafting: Drafting, tables: Sequence[Seating]) -> tuple[Seating, ...]:
    return tuple(
        replace(seat, game=_new_game_id(drafting)) if Table.of(seat).has_game else seat
        for seat in tables
    )


def _new_game_id(drafting: Drafting) -> str | None:
    return new_log_id(drafting.notary.random) if drafting.tournament.setup.hosted else None
