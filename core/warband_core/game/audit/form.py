"""The form that a game's entries and seals must have, whatever its rules."""

from collections.abc import Iterator

from warband_core.errors import DamagedLog, FaultCode, Malformed
from warband_core.game.actions import (
    RECORD_ACTIONS,
    RECORD_EVENTS,
    Declined,
    Erased,
    RecordEvent,
    Ruling,
    Tell,
    Told,
)
from warband_core.game.clock.terms import ROUND, check_terms
from warband_core.game.setup import Setup
from warband_core.game.state.codec import GameEntry, Unsealed, as_decided
from warband_core.game.state.game import Game
from warband_core.log.entry import HOST
from warband_core.log.integrity import check_openings
from warband_core.log.report import AuditReport
from warband_core.log.sealing import WORDS, Sealed
from warband_core.rules.interface.messages import NOBODY, SIDES, action_sealed_to
from warband_core.rules.loading.catalogue import PLUGIN_NAME

_SEALS = (Sealed, Unsealed)
NOT_PLAIN = frozenset((*_SEALS, Setup, *RECORD_ACTIONS, *RECORD_EVENTS))


def check_form(game: Game, entry: GameEntry) -> None:
    if _is_plain_play(game, entry):
        return
    if flaw := next(_flaws(game, entry), None):
        code, detail = flaw
        raise DamagedLog(code, detail, entry.seq)


def _is_plain_play(game: Game, entry: GameEntry) -> bool:
    """Whether it is an ordinary move, as most entries are, which can have none of the flaws."""
    unusual = not entry.seq or entry.inherited or game.setup.parent
    return not unusual and NOT_PLAIN.isdisjoint(map(type, (entry.action, *entry.events)))


def _flaws(game: Game, entry: GameEntry) -> Iterator[tuple[FaultCode, str]]:
    seq, action, events, parent = entry.seq, entry.action, entry.events, game.setup.parent
    if entry.inherited != (parent is not None and 0 < seq <= parent.inherited):
        yield "bad-inheritance", "It is wrongly marked as inherited, or as not inherited."
    keeps_story = entry.inherited and game.log.takes("tell")
    texts = entry.reason if keeps_story else entry.texts()
    if (entry.inherited or not seq) and (entry.for_seat is not None or texts):
        yield "misplaced-part", "It has a `for`, a reason or a narration, which it cannot have."
    if not seq:
        yield from _flaws_of_first_entry(game, entry)
    elif isinstance(action, Setup):
        yield "opened-twice", "It opens the game a second time."
    elif isinstance(action, RECORD_ACTIONS):
        if len(events) != 1 or isinstance(events[0], _SEALS):
            yield "malformed-events", "Its action gives exactly one event, and in public."
        elif isinstance(events[0], Declined) and not 0 <= events[0].request < seq:
            yield "dangling-reference", "It declines a request that was not made earlier."
        elif isinstance(events[0], Told) and not 0 <= (events[0].about or 0) < seq:
            yield "dangling-reference", "It is about an entry that is not earlier."
        if isinstance(action, Tell):
            if not entry.narration or entry.reason:
                yield "misplaced-part", "A story entry has a narration, and no reason."
        elif entry.inherited and not (isinstance(action, Ruling) and action.result):
            yield "bad-inheritance", "A fork inherits only play, endings and the story."
    else:
        if any(isinstance(event, RecordEvent) for event in events):
            yield "malformed-events", "It is play, but has an event that play never gives."
        if isinstance(action, _SEALS) != any(isinstance(event, _SEALS) for event in events):
            yield "bad-sealing", "An action is sealed if, and only if, one of its events is."
        if isinstance(action, Unsealed) and isinstance(action.value, (Setup, *RECORD_ACTIONS)):
            yield "bad-sealing", "It seals an action that is always public."
        if isinstance(action, Unsealed) and action.to not in _may_be_sealed_to(game, entry):
            yield "bad-sealing", "Its action is secret to others than its events call for."
    audiences = (*SIDES, NOBODY, *game.setup.seats)
    if any(isinstance(event, Unsealed) and event.to not in audiences for event in events):
        yield "bad-sealing", "It has a secret for somebody who is not in the game."


def _may_be_sealed_to(game: Game, entry: GameEntry) -> list[str]:
    """An event whose opening is not at hand may be private, or may not."""
    if (seat := entry.actor) not in game.setup.seats:
        return []
    unknown = Sealed in map(type, entry.events)
    return [action_sealed_to(seat, as_decided(entry)), *[seat] * unknown]


def _flaws_of_first_entry(game: Game, entry: GameEntry) -> Iterator[tuple[FaultCode, str]]:
    setup = game.setup
    counts = {side: sum(seat[0] == side for seat in setup.seats) for side in SIDES}
    seats = tuple(f"{side}{n + 1}" for side in SIDES for n in range(counts[side] or 1))
    names = [rules.name for rules in setup.rules]
    if entry.by != HOST:
        yield "not-opened-by-host", "Only the host opens a game."
    if setup.seats != seats or not setup.names.keys() <= set(seats):
        yield "bad-seats", "Its seats are not a1, a2 … and b1, b2 …, each once."
    if not names or len(set(names)) < len(names) or not all(map(PLUGIN_NAME.fullmatch, names)):
        yield "bad-rules-list", "Its rules are not a list of plugins' names, each once."
    if setup.parent and not 0 <= setup.parent.inherited <= min(setup.parent.at, game.log.seq):
        yield "bad-inheritance", "It claims to inherit more entries than there are."
    awaitable = {*seats, *SIDES, *[ROUND] * bool(setup.table)} if setup.clock else set()
    if not awaitable.issuperset(setup.clock_awaits):
        yield "misplaced-part", "Its clocks wait for something that the game does not have."
    try:
        if setup.clock:
            check_terms(setup.clock)
    except Malformed as error:
        yield "unusable-rules", error.detail


def check_seals(game: Game, report: AuditReport) -> None:
    """Check that seals and openings pair up, except for what is erased or still secret."""
    entries = game.history.entries
    erasures = (e.events[0] for e in entries if e.events and isinstance(e.events[0], Erased))
    erased = {digest for erasure in erasures for digest in erasure.sealed}
    sealed: list[tuple[str, int, str]] = []
    owed = []
    for entry in entries:
        texts = entry.texts()
        if not entry.seq:
            texts |= {f"names/{seat}": seal for seat, seal in game.setup.names.items()}
        secrets = _secrets(entry) if entry.seq in game.secret_entries else {}
        for slot, seal in (texts | secrets).items():
            sealed.append((seal.sealed, entry.seq, slot))
            if slot in secrets:
                owed += [seal.sealed] * (entry.seq <= game.record.opened_through)
                continue
            hidden = slot == WORDS and secrets and entry.seq > game.record.opened_through
            owed += [seal.sealed] * (seal.sealed not in erased and not hidden)
            try:
                game.log.text(seal)
            except Malformed as error:
                report.fail("unreadable-text", error.detail, entry.seq)
    check_openings(game.log, report, sealed, owed)


def _secrets(entry: GameEntry) -> dict[str, Sealed]:
    parts = {"action": entry.action} | {f"events/{n}": e for n, e in enumerate(entry.events)}
    return {
        slot: part if isinstance(part, Sealed) else part.sealed
        for slot, part in parts.items()
        if isinstance(part, Sealed | Unsealed)
    }
