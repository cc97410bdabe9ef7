"""Working a game's clocks out from the times of its entries. It is done only when somebody asks."""

import contextlib
import re
from datetime import UTC, datetime, timedelta

from msgspec.structs import replace

from warband_core.errors import Malformed, WrongMoment
from warband_core.game.actions import ClockSet, Restored, TokenReplaced, WentBack
from warband_core.game.clock.reading import Reading, Sides, Turns, milliseconds
from warband_core.game.clock.terms import ROUND, ClockTerms
from warband_core.game.referee.position import Position
from warband_core.game.setup import JUDGE
from warband_core.game.state.codec import GameEntry
from warband_core.game.state.game import Game, Sight
from warband_core.log.entry import HOST
from warband_core.rules.interface.messages import SIDES, side_of

# Only what a host writes, since each Python reads more kinds of time than the last.
_TIME = re.compile(r"\d{4}-\d\d-\d\dT([01]\d|2[0-3]):\d\d:\d\d\.\d{3}Z", re.ASCII)
_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)


def terms_of(game: Game) -> ClockTerms:
    if game.setup.clock is None:
        raise WrongMoment("no-clock", "This game has no clock. One is chosen when a game starts.")
    return game.setup.clock


def clocks(game: Game, at: int, now: str | None = None) -> Reading:
    """The clocks just after entry `at`, or as they would be `now` with no further entry."""
    readings = game.clock_readings
    while (seq := len(readings)) <= at:
        # Not `append`: another thread may have just put the same there.
        readings[seq : seq + 1] = [_after(game, game.entries[seq]) if seq else _first(game)]
    return readings[at].run_to(moment(now)) if now else readings[at]


def moment(time: str) -> int:
    with contextlib.suppress(ValueError):
        if _TIME.fullmatch(time):
            return (datetime.fromisoformat(time) - _EPOCH) // timedelta(milliseconds=1)
    raise Malformed("malformed", f"A clock cannot go by '{time[:40]}', which is no time in UTC.")


def _first(game: Game) -> Reading:
    terms, opened = terms_of(game), moment(game.entries[0].at)
    left = dict.fromkeys(SIDES, milliseconds(terms.seconds or terms.per_move))
    return Reading(opened, left, frozenset(game.setup.clock_awaits), Turns(_waited_for(game, 0)))


def _after(game: Game, entry: GameEntry) -> Reading:
    last = game.clock_readings[entry.seq - 1]
    if entry.inherited:  # It took another game's time.
        return replace(last, turns=Turns(_waited_for(game, entry.seq)))
    reading = last.run_to(moment(entry.at))
    if game.history.is_play(entry.seq):
        return _after_play(game, entry, reading)
    match entry.events[0]:
        case WentBack(to):
            return _after_going_back(game, entry.seq, to, reading)
        case ClockSet("extend", side, seconds):
            return reading.extended((side,) if side else SIDES, milliseconds(seconds))
        case ClockSet("pause"):
            return replace(reading, held_by=last.held_by | {ROUND if entry.by == HOST else JUDGE})
        case ClockSet("start"):
            held_by = last.held_by - {ROUND} if entry.by == HOST else frozenset()
            return replace(reading, held_by=held_by)
        case TokenReplaced(holder) if holder == entry.by and holder in game.setup.seats:
            return replace(reading, held_by=last.held_by - {holder})  # They took up their link.
        case Restored(backup):
            # Nobody pays for the time since the backup, in which they may well have moved.
            with contextlib.suppress(Malformed):
                last = last.run_to(min(moment(backup), reading.at))
            return replace(last, at=reading.at)
    return reading


def _after_play(game: Game, entry: GameEntry, reading: Reading) -> Reading:
    before, after = game.history.progresses[entry.seq - 1 : entry.seq + 1]
    if after.result:
        return replace(reading, turns=replace(reading.turns, waited_for=frozenset()))
    side, waited_for = side_of(entry.actor), _waited_for(game, entry.seq)
    played = reading.after_play(terms_of(game), side, waited_for, after.round > before.round)
    arrived = set() if entry.for_seat else {entry.by, side}
    return replace(played, held_by=played.held_by - arrived)


def _after_going_back(game: Game, seq: int, to: int, reading: Reading) -> Reading:
    readings, (undone, _) = game.clock_readings, game.history.between(seq - 1, to)
    reading = reading.gone_to(readings[to].turns)
    for entry in (game.entries[each] for each in undone if terms_of(game).per_move):
        if not entry.inherited:
            reading = reading.no_fuller_than(readings[entry.seq - 1].run_to(moment(entry.at)))
    return reading


def _waited_for(game: Game, seq: int) -> Sides:
    """By what was public then, so that a result, which opens the secrets, changes no reading."""
    history = game.history
    states = game.states(Sight(None, history.records[seq].opened_through), seq)
    position = Position(*game.rules(), history.progresses[seq], states)
    return frozenset(map(side_of, position.waiting_for()))
