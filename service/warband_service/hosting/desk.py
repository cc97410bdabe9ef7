"""The tournament actions that take more than a request holds: draws, pairs, games and rulings."""

import secrets
from collections.abc import Iterable, Mapping, Sequence
from random import Random
from typing import NamedTuple

from msgspec import Raw
from msgspec.structs import replace

from warband_core.decoding import one_line
from warband_core.errors import Malformed, WrongMoment
from warband_core.game.actions import Request, Ruling
from warband_core.game.referee.entries import draft_entry
from warband_core.game.setup import KIND as GAME
from warband_core.game.setup import is_staff
from warband_core.game.start import LONGEST_NAME
from warband_core.game.state.game import Game
from warband_core.log.entry import HOST
from warband_core.rules.interface.tournaments import Pair
from warband_core.tournament import actions as a
from warband_core.tournament.games import Options, place_of, result_of, round_options, start_table
from warband_core.tournament.pairing import propose_pairs, seat, with_pins
from warband_core.tournament.referee.entries import Drafting, decide
from warband_core.tournament.referee.hard_rules import check_everyone_plays_once
from warband_core.tournament.referee.roster import next_players
from warband_core.tournament.referee.rounds import check_may_pair
from warband_core.tournament.state import Round
from warband_service.hosting.hosted import Hosted
from warband_service.hosting.ledger import Change
from warband_service.hosting.tokens import new_log_id
from warband_service.hosting.tournaments import Made
from warband_service.hosting.workbench import in_turn
from warband_service.sheets.players import holds_address
from warband_service.store.contract import Label


class Details(NamedTuple):
    name: str
    club: str | None = None
    faction: str | None = None


def personal(typed: str, part: str) -> str:
    """A player's or judge's name, club or faction, as it is kept."""
    text = one_line(typed, f"The {part}", LONGEST_NAME)
    if holds_address(text):
        detail = f"The {part} holds an e-mail address, which never enters the log."
        raise Malformed("malformed", f"{detail} Leave it out.")
    return text


def sealed_person(drafting: Drafting, player: str, details: Details) -> a.Person:
    seals = {}
    for part, typed in details._asdict().items():
        if part == "name" or (typed and typed.strip()):
            seals[part] = drafting.sealer.seal(f"players/{player}/{part}", personal(typed, part))
    return a.Person(player, **seals)


def register(drafting: Drafting, people: Sequence[Details]) -> a.Register:
    ids = next_players(drafting.tournament.state, len(people))
    persons = [sealed_person(drafting, *each) for each in zip(ids, people, strict=True)]
    return a.Register(
        tuple(
            a.Entering(p.player, p.name, p.club, p.faction, draw=secrets.randbelow(10**12))
            for p in persons
        )
    )


def pair(
    drafting: Drafting, pairs: Sequence[Pair] | None, options: Options, draft: bool, override: bool
) -> Made:
    tournament = drafting.tournament
    state, by_hand = tournament.state, pairs is not None
    check_may_pair(state, drafting.requester)
    settled = round_options(tournament, options, drafting.notary)
    if pairs is None:
        pairs = propose_pairs(tournament, Random(secrets.randbits(128)))
    check_everyone_plays_once(state, pairs)
    tables = seat(state, pairs, in_order=by_hand)
    number = len(state.rounds) + 1
    return _with_games(drafting, a.PairRound(number, tables, draft, by_hand, override, settled))


def swap(drafting: Drafting, number: int, one: str, other: str) -> a.PairRound:
    """Two players change places in a draft."""
    drafting.requester.need_organiser("change a draft")
    draft, places = _draft(drafting, number), {one: other, other: one}
    if one == other or not (draft.table_of(one) and draft.table_of(other)):
        raise Malformed("malformed", "`players` must be the ids of two players in the draft.")
    tables = tuple(
        a.Seating(table.number, (places.get(first, first), second and places.get(second, second)))
        for table in draft.tables.values()
        for first, second in [table.players]
    )
    tables = with_pins(drafting.tournament.state, tables)
    return a.PairRound(number, tables, True, by_hand=True, options=draft.options)


def publish(drafting: Drafting, number: int, override: bool) -> Made:
    drafting.requester.need_organiser("publish a round")
    draft = _draft(drafting, number)
    tables = tuple(a.Seating(table.number, table.players) for table in draft.tables.values())
    action = a.PairRound(number, tables, False, draft.by_hand, override, draft.options)
    return _with_games(drafting, action)


def take_bye_seat(drafting: Drafting, action: a.TakeByeSeat) -> Made:
    tournament = drafting.tournament
    action = replace(action, game=new_log_id() if tournament.setup.hosted else None)
    decide(tournament, drafting.requester, action)
    round_ = tournament.state.round(action.round)
    players = (round_.table(action.table).players[0], action.player)
    table = a.Seating(action.table, players, action.game)
    return Made(action, _new_games(drafting, action.round, [table], round_.options))


def give_result(
    drafting: Drafting, action: a.ReportResult | a.SetResult, hosted: Hosted[Game] | None
) -> Made:
    """On a hosted table, a result that becomes final is also a ruling in its game."""
    tournament, by = drafting.tournament, drafting.requester.by
    events = decide(tournament, drafting.requester, action)
    table = tournament.state.round(action.round).table(action.table)
    if table.game != (hosted and hosted.id):
        raise WrongMoment("stale", "That table has just been paired anew. Look again.")
    if hosted is None or a.ResultChanged not in map(type, events):
        return Made(action)
    game, staff = hosted.subject, is_staff(by)
    assert action.outcome, "a result without an outcome has been refused"
    assert game.setup.table
    usual = "Entered at the tournament's desk." if staff else "Both players reported this result."
    ruling = Ruling(result_of(action.outcome, game.setup.table))
    request = Request(by if staff else HOST, ruling, reason=drafting.reason or usual)
    draft = draft_entry(game, request, drafting.notary)
    checkpoint = game.log.checkpoint_with(draft).signed_by(drafting.notary.key)
    return Made(replace(action, checkpoint=checkpoint), [Change(hosted, draft, {}, checkpoint)])


def _draft(drafting: Drafting, number: int) -> Round:
    draft = drafting.tournament.state.draft
    if draft is None or draft.number != number:
        raise WrongMoment("no-draft", f"Round {number} is not a draft.")
    return draft


def _with_games(drafting: Drafting, action: a.PairRound) -> Made:
    if action.draft or not drafting.tournament.setup.hosted:
        return Made(action)
    tables = tuple(replace(t, game=new_log_id()) if t.players[1] else t for t in action.tables)
    action = replace(action, tables=tables)
    decide(drafting.tournament, drafting.requester, action)  # Refuse before starting any game.
    return Made(action, _new_games(drafting, action.round, tables, action.options))


def _new_games(
    drafting: Drafting, number: int, tables: Iterable[a.Seating], options: Mapping[str, Raw] | None
) -> list[Change]:
    tournament, changes = drafting.tournament, []
    label = Label(GAME, tournament.setup.key, imported=False)
    for table in tables:
        if table.game and options is not None:
            place = place_of(tournament, number, table.table, table.players)
            game = in_turn(start_table, tournament, table.game, place, options, drafting.notary)
            checkpoint = game.log.checkpoint().signed_by(drafting.notary.key)
            changes.append(Change(Hosted(table.game, label, game), checkpoint=checkpoint))
    return changes
