"""The logs that are in memory: those in use, and the most recently used."""

import asyncio
from collections import OrderedDict
from collections.abc import Iterator
from typing import Any, TypeVar
from weakref import WeakValueDictionary

import structlog

from warband_core.errors import DamagedLog, NotFound
from warband_core.game.audit.rule_changes import RuleChange, changed_plugins
from warband_core.game.state.game import Game
from warband_core.log.log import LOG_ID
from warband_core.rules.loading.catalogue import Catalogue
from warband_service.hosting.hosted import Hosted, read_subject
from warband_service.hosting.imported_ids import came_with_tournament
from warband_service.hosting.kinds.game import HostedGame
from warband_service.hosting.kinds.imported import ImportedTournament
from warband_service.hosting.kinds.tournament import HostedTournament
from warband_service.hosting.sharing import SharedRuns
from warband_service.store.contract import Store, Stored

logger = structlog.get_logger()

H = TypeVar("H", bound=Hosted[Any])

MOST_KEPT = 1024
MOST_ENTRIES_KEPT = 200_000
MOST_BYTES_KEPT = 128 * 2**20
"""As stored. One entry can hold a megabyte of packs."""


class LogCache:
    def __init__(self, store: Store, catalogue: Catalogue) -> None:
        self._store = store
        self._catalogue = catalogue
        # One object a log for as long as anybody holds it, so that there is one lock a log.
        self._live: WeakValueDictionary[str, Hosted[Any]] = WeakValueDictionary()
        self._recent: OrderedDict[str, Hosted[Any]] = OrderedDict()
        self._loads = SharedRuns()
        self._weights: dict[str, tuple[int, int]] = {}
        self._entries_kept = self._bytes_kept = 0

    def __len__(self) -> int:
        return len(self._live)

    def __iter__(self) -> Iterator[Hosted[Any]]:
        return iter(list(self._live.values()))

    async def get(self, kind: type[H], log_id: str, fresh: bool = True) -> H:
        """The log with every entry that any process has committed; or, if not `fresh`, as it is."""
        hosted = await self.get_any(log_id, kind.kind, fresh)
        assert isinstance(hosted, kind)
        return hosted

    async def get_any(
        self, log_id: str, kind: str | None = None, fresh: bool = True
    ) -> Hosted[Any]:
        hosted = self.in_memory(log_id) or await self._loads.run(
            (log_id, kind), lambda: self._load(log_id, kind)
        )
        if kind not in (None, hosted.kind):
            raise _not_found(kind)
        if fresh:
            await self.refresh(hosted)
        hosted = self.keep(hosted)
        if hosted.parent_id:
            hosted.parent = await self.get(HostedTournament, hosted.parent_id)
        return hosted

    async def stored(self, log_id: str, kind: str | None) -> Stored:
        stored = await self._store.read(log_id) if LOG_ID.fullmatch(log_id) else None
        if stored is None or kind not in (None, stored.label.kind):
            raise _not_found(kind)
        return stored

    def keep(self, hosted: Hosted[Any]) -> Hosted[Any]:
        if hosted.id not in self._recent:
            self._recent[hosted.id] = self._live.setdefault(hosted.id, hosted)
        self._recent.move_to_end(hosted.id)
        hosted = self._recent[hosted.id]
        entries, size = self._weights.get(hosted.id, (0, 0))
        if new := hosted.subject.log.lines[entries:]:
            grown = sum(map(len, new))
            for opening in reversed(hosted.subject.log.openings.values()):
                if opening.seq < entries:
                    break
                grown += len(opening.line)
            self._weights[hosted.id] = (entries + len(new), size + grown)
            self._entries_kept += len(new)
            self._bytes_kept += grown
        while len(self._recent) > MOST_KEPT or (
            (self._entries_kept > MOST_ENTRIES_KEPT or self._bytes_kept > MOST_BYTES_KEPT)
            and len(self._recent) > 1
        ):
            self._evict(next(iter(self._recent)))
        return hosted

    def _evict(self, log_id: str) -> None:
        self._recent.pop(log_id, None)
        entries, size = self._weights.pop(log_id, (0, 0))
        self._entries_kept -= entries
        self._bytes_kept -= size

    def drop(self, log_id: str) -> None:
        self._evict(log_id)
        if hosted := self._live.pop(log_id, None):
            hosted.wake()

    def in_memory(self, log_id: str) -> Hosted[Any] | None:
        return self._recent.get(log_id) or self._live.get(log_id)  # The first is far quicker.

    def holds(self, hosted: Hosted[Any]) -> bool:
        """A log that was dropped hears of no more entries."""
        return self.in_memory(hosted.id) is hosted

    async def refresh(self, hosted: Hosted[Any]) -> None:
        if await self._store.size(hosted.id) != len(hosted.subject.log.lines):
            async with hosted.lock:
                await self.catch_up(hosted)

    async def catch_up(self, hosted: Hosted[Any]) -> None:
        """The caller holds the log's lock."""
        known = len(hosted.subject.log.lines)
        if await self._store.size(hosted.id) == known:
            return
        try:
            if (stored := await self._store.read(hosted.id, known)) is None:
                raise DamagedLog("damaged-log", "This log was deleted from the store.")
            hosted.catch_up(stored)
        except DamagedLog:
            del hosted.subject.log.lines[known:]
            self.drop(hosted.id)
            raise

    async def _load(self, log_id: str, kind: str | None) -> Hosted[Any]:
        if hosted := self._live.get(log_id):  # By the run before this one.
            return hosted
        stored = await self.stored(log_id, kind)
        subject = await asyncio.to_thread(read_subject, stored, self._catalogue)
        if isinstance(subject, Game):
            hosted = HostedGame(log_id, stored.label, subject, stored.checkpoint)
            if changed_plugins(subject.setup.rules, self._catalogue):
                await _look_for_rule_change(hosted)
        elif stored.label.imported and came_with_tournament(log_id, subject.log):
            hosted = ImportedTournament(log_id, stored.label, subject, stored.checkpoint)
        else:
            hosted = HostedTournament(log_id, stored.label, subject, stored.checkpoint)
        hosted.set_tokens(stored.tokens)
        return self.keep(hosted)


async def _look_for_rule_change(hosted: HostedGame) -> None:
    """Before anybody else has the game, and off the event loop."""
    if change := await asyncio.to_thread(lambda: hosted.rule_change):
        warn_of_change(hosted.id, change)


def warn_of_change(log: str, change: RuleChange) -> None:
    what = "a plugin's code" if change.differs_at is None else "a rule"
    logger.warning(
        f"{what} changed without a new version",
        game=log,
        plugins=list(change.plugins),
        differs_at=change.differs_at,
        fix="if a rule changed, raise its version and keep the old one under also_referees",
    )


def _not_found(kind: str | None) -> NotFound:
    what = kind or "game or tournament"
    return NotFound(f"no-such-{kind or 'log'}", f"There is no {what} with that id here.")
