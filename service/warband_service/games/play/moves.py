"""A game's log as a player reads it: in moves, where the API speaks of entries and tokens."""

from bisect import bisect_left
from collections.abc import Collection, Iterable, Sequence
from itertools import islice, pairwise
from typing import NamedTuple

from warband_core.game.actions import Declined, TokenReplaced, UndoRequested, WentBack
from warband_core.game.story import quoted_texts
from warband_core.log.entry import HOST
from warband_core.rules.interface.events import Dealt, Result, Rolled, Thrown
from warband_core.rules.interface.messages import side_of
from warband_core.wording import listed
from warband_service.hosting.kinds.game import HostedGame

_SOMEBODY = "Somebody at this device"
_CROSSED = {"roll": "a roll", "reveal": "a reveal", "result": "the end of the game"}


class Line(NamedTuple):
    seq: int
    move: int | None
    """None for what is not play, such as a request."""
    round: int
    """The round that the moves which stand had reached; 0 before the first."""
    by: str
    text: str
    undone: bool


class Moves:
    """Tells one reader the log up to entry `latest`. Any of the seats that are `sharing` a device
    may have pressed its Undo, so none is named for that."""

    def __init__(
        self, hosted: HostedGame, reader: str | None, latest: int, sharing: Collection[str] = ()
    ) -> None:
        self._game, self._story, self._latest = hosted.subject, hosted.story(), latest
        self._sight, self._sharing = self._game.sight(reader), sharing
        self._standing = sorted(self._game.history.standing(latest))
        self.numbers = self._game.history.move_numbers(latest)

    def lines(self, run: range) -> list[Line]:
        """Without the story, which has its own place."""
        history = self._game.history
        undone = history.undone(run, self._latest)
        return [self.line(seq, seq in undone) for seq in run if not history.is_aside(seq)]

    def around(self, at: int, before: int, after: int) -> range:
        """The entries that hold so many lines on each side of `at`, however much was told."""
        is_aside = self._game.history.is_aside
        earlier = (seq for seq in range(at, 0, -1) if not is_aside(seq))
        later = (seq for seq in range(at + 1, self._latest) if not is_aside(seq))
        first = next(islice(earlier, before, None), 0)
        return range(first, next(islice(later, after - 1, None), self._latest) + 1)

    def line(self, seq: int, undone: bool = False) -> Line:
        history = self._game.history
        move = self.numbers[seq] if history.is_play(seq) else None
        before = self._standing[max(0, bisect_left(self._standing, seq) - 1)]
        in_round = history.progresses[before].round
        text = self._text(seq, with_narration=undone)
        return Line(seq, move, in_round, history.entries[seq].by, text, undone)

    def round_starts(self) -> list[int]:
        """The moves with which a round began."""
        rounds = [self._game.history.progresses[seq].round for seq in self._standing]
        return [move for move, (was, now) in enumerate(pairwise(rounds), 1) if was != now]

    def announcements(self) -> list[str]:
        """Every seat is told when a judge or the host could have seen or moved for somebody."""
        announced = [
            entry.seq
            for entry in self._game.entries[: self._latest + 1]
            if (entry.for_seat and entry.by != HOST)
            or any(isinstance(e, TokenReplaced) and e.holder != entry.by for e in entry.events[:1])
        ]
        return [self._text(seq) for seq in announced[-3:]]

    def absent(self, present: Collection[str]) -> list[str]:
        """The seats whose links nobody has used, besides those `present`."""
        setup = self._game.setup
        heard = {entry.actor for entry in self._game.entries[: self._latest + 1]}
        expected = () if setup.table else setup.seats
        return [seat for seat in expected if seat not in {*heard, *present, *setup.bots}]

    def own_chance(self, news: Sequence[Line], seat: str | None) -> Line | None:
        """The seat's latest dice or cards, if a bot moved before they could be read."""
        for line, following in reversed([*pairwise(news)]):
            events = self._game.events(self._sight, line.seq)
            if seat and following.by in self._game.setup.bots and _fall_to(seat, events):
                return line
        return None

    def going(self, here: int, there: int) -> str:
        """What going from one entry to another does, such as `take back 2 moves`."""
        undone, restored = self._game.history.between(here, there)
        ways = (("take back", len(undone)), ("put back", len(restored)))
        return listed([f"{verb} {n} move{'s' * (n > 1)}" for verb, n in ways if n])

    def _text(self, seq: int, with_narration: bool = False) -> str:
        entry = self._game.entries[seq]
        who, shared = f"{{{entry.by}}}", entry.by in self._sharing
        match next(iter(entry.events), None):
            case TokenReplaced(holder) if holder == entry.by:
                did = "takes their seat"
            case TokenReplaced(holder):
                did = f"gives {{{holder}}} a new link, which ends the old one"
            case UndoRequested(_, to):
                who = _SOMEBODY if shared else who
                did = f"asks to {self.going(seq - 1, to)}"
            case WentBack(to, authority, crossed):
                going = self.going(seq - 1, to)
                who = _SOMEBODY if shared else who
                did = (
                    f"agrees to {going}" if authority == "consent" and not shared else _does(going)
                )
                did += f", with {listed([_CROSSED[kind] for kind in crossed])}" if crossed else ""
            case Declined(request):
                asker = self._game.entries[request].by
                did = "withdraws the request" if asker == entry.by else "declines the request"
            case _:
                tell = self._story.tell if with_narration else self._story.sentences
                told = tell(self._sight, seq)
                return without_reason_id(told, self._game.history.progresses[seq].result)
        return self._story.named(f"{who} {did}.") + quoted_texts(self._game.log, entry)


def without_reason_id(told: str, result: Result | None) -> str:
    """A page explains a result, where the log gives only its reason's id."""
    return told.replace(f" ({result.reason.replace('-', ' ')}):", ":") if result else told


def news(lines: Iterable[Line], at: int, viewer: str | None) -> list[Line]:
    """The viewer's last move and all since, for a bot plays a whole turn in a blink."""
    standing = [each for each in lines if each.seq == at or (each.seq < at and not each.undone)]
    since = max((each.seq for each in standing if each.by == viewer), default=at)
    return [each for each in standing if each.seq >= since]


def _fall_to(seat: str, events: Iterable[object]) -> bool:
    """Whether any of these are the seat's own dice or cards."""
    return any(
        isinstance(event, Rolled)
        or (isinstance(event, Thrown) and event.side == side_of(seat))
        or (isinstance(event, Dealt) and event.to in (seat, side_of(seat)))
        for event in events
    )


def _does(going: str) -> str:
    return going.replace(" back", "s back")
