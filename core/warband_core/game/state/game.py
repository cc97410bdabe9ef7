"""A game: its log, read as entries, and folded into a view for each viewer."""

import sys
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from warband_core.errors import DamagedLog, PluginFailed
from warband_core.game.clock.reading import Reading
from warband_core.game.setup import Setup, load_rules, version_mismatch
from warband_core.game.state.codec import GameEntry, Unread, Unsealed, codec_of
from warband_core.game.state.history import History
from warband_core.game.state.record import Record
from warband_core.log.entry import Draft
from warband_core.log.log import Log
from warband_core.log.sealing import Opening, Sealed
from warband_core.rules.calling.cache import ruleset_of
from warband_core.rules.calling.ruleset import Ruleset
from warband_core.rules.interface.messages import (
    SIDES,
    Event,
    Events,
    Secret,
    Side,
    side_of,
    unwrapped,
)
from warband_core.rules.interface.view import Progress, Terms, View
from warband_core.rules.loading.catalogue import Catalogue

States = Mapping[type, Any]

_FOLD_BATCH = 64
"""Entries folded in one call. The state after each run is kept, for later look-ups."""
_KEEP_LAST, _KEEP_EVERY = 4, 16
"""Of the states that play leaves behind, the last few are kept, and then one in so many."""


class Sight(NamedTuple):
    """Which secrets somebody may see: their side's, their seat's, and all up to an entry."""

    side: Side | None
    opened_through: int
    seat: str | None = None
    """Only while it has secrets of its own, so that team-mates otherwise share all the work."""

    def admits(self, seq: int, to: str | None) -> bool:
        return to in (None, self.side, self.seat) or seq <= self.opened_through

    def shows(self, opening: Opening) -> bool:
        return self.admits(opening.seq, opening.to)

    def of(self, events: Events) -> list[Event]:
        """What it sees of events that are new, and so not yet opened by any result."""
        mine = (self.side, self.seat)
        return unwrapped([e for e in events if not isinstance(e, Secret) or e.side in mine])


ALL_SEEING = Sight(None, sys.maxsize)
BLIND = Sight(None, -1)


class Game:
    """A game's log, read as entries and folded into states and views.

    Without its plugins it still has its entries, progress and record, but no views.
    """

    def __init__(self, log: Log, catalogue: Catalogue, upto: int | None = None) -> None:
        self.log = log
        self.catalogue = catalogue
        setup = codec_of(None).read_fully(0, log.lines[0], {}).action
        if not isinstance(setup, Setup):
            raise DamagedLog("unreadable-first-line", "It does not open a game.", 0)
        self.setup = setup
        self.history = History(setup.commitment)
        self.entries: Sequence[GameEntry] = self.history.entries
        self.secret_entries: set[int] = set()
        self.clock_readings: list[Reading] = []
        """After each entry, as far as anybody has asked: see `clock/fold.py`."""
        self.sentences: dict[tuple[Sight, int], str] = {}
        """Those that `Story` told lately, since a page tells them again after each move."""
        self.unreadable: PluginFailed | None = None
        """Why the game cannot be folded."""
        self.version_mismatch: PluginFailed | None = None
        """Why it cannot be refereed, even if it can be folded."""
        self._texts: dict[str, tuple[int, str]] = {}
        self._texts_through = -1
        self._last_secret = -1
        self._last_secret_to: dict[str, int] = {}
        self._states: dict[Sight, dict[int, States]] = {}
        self._rules: tuple[Ruleset, Terms] | None = None
        try:
            # Versions first: another version may well be unable to read entry 0.
            plugins = tuple(catalogue.get(rules.name) for rules in setup.rules)
            self.version_mismatch = version_mismatch(setup, ruleset_of(plugins))
            self._rules = load_rules(setup, catalogue)
        except PluginFailed as failure:
            self.unreadable = failure
        self.codec = codec_of(self.ruleset)
        self.read_on(upto)

    @property
    def seq(self) -> int:
        return len(self.history.records) - 1

    @property
    def progress(self) -> Progress:
        return self.history.progresses[-1]

    @property
    def record(self) -> Record:
        return self.history.records[-1]

    @property
    def has_sealed_secrets(self) -> bool:
        """Whether viewers differ in what they may see."""
        return self._last_secret > self.record.opened_through

    @property
    def is_warm(self) -> bool:
        """Whether it has been folded before, so that its latest state is little work."""
        return bool(self._states)

    @property
    def ruleset(self) -> Ruleset | None:
        return self._rules[0] if self._rules else None

    def rules(self) -> tuple[Ruleset, Terms]:
        if self.unreadable or not self._rules:
            raise _again(self.unreadable)
        return self._rules

    def refereeing_rules(self) -> tuple[Ruleset, Terms]:
        if self.version_mismatch:
            raise _again(self.version_mismatch)
        return self.rules()

    def append(self, draft: Draft) -> None:
        self.log.append(draft)
        self.read_on()

    def read_on(self, upto: int | None = None) -> None:
        """Take in the log's further lines. Live play and replay both come through here."""
        add, read_next = self.history.add, self.read_next
        for line in self.log.lines[self.seq + 1 : None if upto is None else upto + 1]:
            add(read_next(line))

    def read_next(self, line: bytes) -> GameEntry:
        """The log's next line as an entry, which is not yet in the history."""
        try:
            entry: GameEntry = self.codec.read_plain(line)
        except KeyboardInterrupt:
            raise
        except BaseException:  # Also what a plugin's type raises. The slow way says what is wrong.
            return self._read_fully(line)
        return entry

    def _read_fully(self, line: bytes) -> GameEntry:
        seq = self.seq + 1
        entry = self.codec.read_fully(seq, line, self.log.openings)
        for part in (entry.action, *entry.events):
            if isinstance(part, Sealed | Unsealed):
                self.secret_entries.add(seq)
                self._last_secret = seq
            value = part
            if isinstance(part, Unsealed):
                value, self._last_secret_to[part.to] = part.value, seq
            if isinstance(value, Unread) and not self.unreadable:
                fault = f"cannot read what entry {seq} holds"
                plugin = value.tag.partition(".")[0][:80]
                self.unreadable = PluginFailed(plugin, fault, "plugin-unreadable")
        return entry

    def sight(self, viewer: str | None, at: int = -1) -> Sight:
        """What a viewer may see: a seat or a side, its secrets; others, none until a result.

        With `at`, it is what they might see then, before a later result opened the rest.
        """
        opened = self.history.records[at].opened_through
        if not viewer or viewer not in self.setup.seats:
            return Sight(viewer if viewer in SIDES else None, opened)
        has_own = self._last_secret_to.get(viewer, -1) > opened
        return Sight(side_of(viewer), opened, viewer if has_own else None)

    def view(self, viewer: str | None = None, at: int | None = None) -> View:
        at = self.history.position(at)
        return self.view_by(self.sight(viewer), at)

    def view_by(self, sight: Sight, at: int) -> View:
        return View(self.rules()[1], self.history.progresses[at], self.states(sight, at))

    def states(self, sight: Sight, at: int) -> States:
        """Each plugin's state: the fold of the standing events that `sight` admits."""
        if self._last_secret <= sight.opened_through:
            sight = ALL_SEEING
        kept = self._states.setdefault(sight, {})
        if (states := kept.get(self.history.tips[at])) is not None:
            return states
        ruleset = self.rules()[0]
        states, pending = ruleset.first_states, []
        for seq in self.history.standing(at):
            if (found := kept.get(seq)) is not None:
                states = found
                break
            pending.append(seq)
        pending.reverse()
        entries, secret = self.history.entries, self.secret_entries
        for start in range(0, len(pending), _FOLD_BATCH):
            run = pending[start : start + _FOLD_BATCH]
            events: list[Event] = []
            for seq in run:
                events += self.events(sight, seq) if seq in secret else entries[seq].events
            states = ruleset.evolve(states, events)
            _keep(kept, run[-1], states)
        return states

    def keep_states(self, seq: int, states: States) -> None:
        """Cache the states of an entry of play that was just folded with every secret."""
        _keep(self._states.setdefault(ALL_SEEING, {}), seq, states)

    def named_states(self, sight: Sight, at: int) -> dict[str, Any]:
        states, plugins = self.states(sight, at), self.rules()[0].plugins
        return {p.name: states[p.manifest.state] for p in plugins if p.manifest.state}

    def events(self, sight: Sight, seq: int) -> Sequence[Any]:
        """The events of an entry that `sight` admits."""
        events = self.history.entries[seq].events
        if seq not in self.secret_entries:
            return events
        shown = (show(event, sight, seq) for event in events)
        return [event for event in shown if not isinstance(event, Sealed)]

    def text_places(self) -> Mapping[str, tuple[int, str]]:
        """The entry and slot of each piece of free text, by digest. Only new ones are looked at."""
        latest = self.seq
        for entry in self.entries[self._texts_through + 1 : latest + 1]:
            self._texts |= {seal.sealed: (entry.seq, slot) for slot, seal in entry.texts().items()}
        self._texts_through = latest
        return self._texts

    def openings(self, viewer: str | None) -> list[Opening]:
        return self.log.openings_where(self.sight(viewer).shows)


def show(part: Any, sight: Sight, seq: int) -> Any:
    """An entry's action or event if `sight` admits it, and otherwise its seal."""
    if isinstance(part, Unsealed):
        return part.value if sight.admits(seq, part.to) else part.sealed
    return part


def _keep(kept: dict[int, States], seq: int, states: States) -> None:
    kept[seq] = states
    if (seq - _KEEP_LAST) % _KEEP_EVERY:
        kept.pop(seq - _KEEP_LAST, None)


def _again(failure: PluginFailed | None) -> PluginFailed:
    # Raising a kept exception again would grow its traceback for ever.
    assert failure
    return failure.with_traceback(None)
