"""What a device's Undo and Redo would do, and what became of its requests."""

import contextlib
from collections.abc import Sequence
from typing import Literal, NamedTuple

from warband_core.errors import WarbandError
from warband_core.game.actions import (
    Accept,
    Declined,
    EndingProposed,
    Request,
    Undo,
    UndoRequested,
    WentBack,
)
from warband_core.game.referee.undo import referee_redo, referee_undo
from warband_core.game.state.game import Game
from warband_core.rules.interface.events import Result
from warband_service.games.play.moves import Line, Moves
from warband_service.games.play.screen import answerers

_MOST_SHOWN = 12


class Change(NamedTuple):
    """The moves that going to another moment takes back or puts back."""

    words: str
    lines: list[Line]
    """The earliest of them. Those that would go are `undone`."""
    more: int


class Reversal(NamedTuple):
    """An undo or a redo that the referee would take."""

    by: str
    to: int
    change: Change
    asks: bool
    """Whether a person at another device must agree."""


class OpenRequest(NamedTuple):
    """An undo or an ending that waits for an answer."""

    seq: int
    by: str
    reason: str | None
    change: Change | None
    result: Result | None
    answerer: str | None
    """The seat of this device that may answer it."""


class Refused(NamedTuple):
    """A request of this device's that came to nothing."""

    fate: Literal["declined", "lapsed"]
    by: str
    """Who declined it, or went on without an answer."""
    ending: bool


class GoingBack:
    """Going back, for a device that holds `seats`."""

    def __init__(self, game: Game, moves: Moves, seats: Sequence[str], latest: int) -> None:
        self._game, self._moves, self._seats, self._latest = game, moves, seats, latest
        self._open = game.history.records[latest].requests

    def undo(self) -> Reversal | None:
        """Takes back the last move made at this device, and whatever others have done since."""
        history = self._game.history
        for seq in history.standing(self._latest) if self._seats else ():
            if seq and (by := history.entries[seq].actor) in self._seats:
                with contextlib.suppress(WarbandError):
                    request = Request(by, Undo(seq - 1))
                    return self._reversal(by, referee_undo(self._game, request, seq - 1))
                break
        return None

    def redo(self) -> Reversal | None:
        for by in self._seats:
            with contextlib.suppress(WarbandError):
                return self._reversal(by, referee_redo(self._game, by))
        return None

    def answerer(self, asker: str) -> str | None:
        return next((seat for seat in answerers(self._game, asker) if seat in self._seats), None)

    def must_ask(self, asker: str) -> bool:
        """Whether this seat's request would wait for a person at another device."""
        return not (self.answerer(asker) or self._only_bots_answer(asker))

    def requests(self) -> list[OpenRequest]:
        """Those that wait for a person. A bot answers before one could be read."""
        return [
            OpenRequest(
                seq,
                asked.seat,
                self._game.log.text(self._game.entries[seq].reason),
                self._change(asked.to) if isinstance(asked, UndoRequested) else None,
                asked.result if isinstance(asked, EndingProposed) else None,
                self.answerer(asked.seat),
            )
            for seq, asked in self._open.items()
            if not self._only_bots_answer(asked.seat)
        ]

    def refused(self) -> Refused | None:
        """It is told until this device next acts."""
        entries, records = self._game.entries, self._game.history.records
        backwards = range(self._latest, 0, -1) if self._seats else ()
        steps = (seq for seq in backwards if not self._game.history.is_aside(seq))
        own = next((seq for seq in steps if entries[seq].by in self._seats), self._latest + 1)
        for seq in range(self._latest, own - 1, -1):
            entry, before = entries[seq], records[seq - 1].requests
            for request in before.keys() - records[seq].requests.keys():
                asked, event = before[request], next(iter(entry.events), None)
                granted = isinstance(entry.action, Accept) and entry.action.request == request
                meant = seq == own and not self._game.history.is_play(seq)
                if asked.seat in self._seats and not granted and not meant:
                    ending = isinstance(asked, EndingProposed)
                    declined = isinstance(event, Declined)
                    return Refused("declined" if declined else "lapsed", entry.by, ending)
        return None

    def _reversal(self, by: str, event: WentBack | UndoRequested) -> Reversal | None:
        if event in self._open.values():
            return None
        asks = isinstance(event, UndoRequested) and self.must_ask(by)
        return Reversal(by, event.to, self._change(event.to), asks)

    def _change(self, to: int) -> Change:
        undone, restored = self._game.history.between(self._latest, to)
        moves = [(seq, True) for seq in undone[::-1]] + [(seq, False) for seq in restored[::-1]]
        lines = [self._moves.line(*move) for move in moves[:_MOST_SHOWN]]
        return Change(self._moves.going(self._latest, to), lines, len(moves) - len(lines))

    def _only_bots_answer(self, asker: str) -> bool:
        return self._game.setup.bots.keys() >= set(answerers(self._game, asker))
