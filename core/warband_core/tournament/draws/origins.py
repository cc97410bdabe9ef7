"""Which entry chose each round's pairs, and which entries then changed them by hand."""

from collections.abc import Iterable
from typing import NamedTuple

from warband_core.rules.interface.tournaments import Pair
from warband_core.tournament import actions as a
from warband_core.tournament.parts import Seating
from warband_core.tournament.state import Round, State
from warband_core.tournament.tournament import Tournament

Tables = dict[int, Pair]


class Origin(NamedTuple):
    """How a draft or a published round came to be."""

    seq: int
    pairing: a.PairRound
    state: State
    """Just before that pairing."""
    edits: tuple[tuple[int, frozenset[int]], ...] = ()
    """Each later entry that seated somebody, with the tables that it changed."""
    published: int = 0

    def by_hand(self, round_: Round) -> dict[int, list[int]]:
        """By entry, the tables that it chose and that are not as the system gave them."""
        if self.pairing.by_hand:
            return {self.seq: sorted(tables_of(self.pairing.tables))} | {
                seq: sorted(tables) for seq, tables in self.edits
            }
        changed = _differing(tables_of(self.pairing.tables), _seated(round_))
        return {seq: sorted(tables & changed) for seq, tables in self.edits if tables & changed}


def changed_by_hand(t: Tournament, state: State, number: int) -> set[int]:
    """The tables of a published round that are not as the system gave them."""
    return {
        table
        for round_, origin in standing(origins(t), state)
        if round_.number == number
        for tables in origin.by_hand(round_).values()
        for table in tables
    }


def tables_of(seatings: Iterable[Seating]) -> Tables:
    return {seat.table: seat.entrants for seat in seatings}


def origins(t: Tournament) -> list[Origin]:
    """Of every round that was ever published, in the order of the log."""
    published: list[Origin] = []
    latest: dict[int, int] = {}
    origin = None
    for seq, state in t.before_seatings.items():
        action = t.entries[seq].action
        if isinstance(action, a.PairRound):
            if not (origin and state.draft and _continues(state.draft, action)):
                origin = Origin(seq, action, state)
            elif action.swapped:
                origin = _edited(origin, seq, _seated(state.draft), tables_of(action.tables))
            if not action.draft:
                latest[action.round] = len(published)
                published.append(origin._replace(published=seq))
        elif isinstance(action, a.SwapPlayers | a.TakeByeSeat):
            was, index = _seated(state.round(action.round)), latest[action.round]
            if isinstance(action, a.SwapPlayers) or action.tables:
                now = tables_of(action.tables)
            else:
                now = {action.table: (was[action.table][0], action.player)}
            published[index] = _edited(published[index], seq, was, was | now)
    return published


def standing(published: Iterable[Origin], state: State) -> list[tuple[Round, Origin]]:
    """The paired rounds that stand, each with its origin."""
    latest = {origin.pairing.round: origin for origin in published}
    return [(round_, latest[round_.number]) for round_ in state.rounds if not round_.arranged]


def _continues(draft: Round, action: a.PairRound) -> bool:
    """Whether it swaps two players in the draft, or publishes it."""
    if action.swapped or action.draft or action.drawn_by:
        return action.swapped
    return action.by_hand == draft.by_hand and tables_of(action.tables) == _seated(draft)


def _edited(origin: Origin, seq: int, was: Tables, now: Tables) -> Origin:
    return origin._replace(edits=(*origin.edits, (seq, _differing(was, now))))


def _seated(round_: Round) -> Tables:
    return {number: table.entrants for number, table in round_.tables.items()}


def _differing(was: Tables, now: Tables) -> frozenset[int]:
    return frozenset(number for number in was | now if was.get(number) != now.get(number))
