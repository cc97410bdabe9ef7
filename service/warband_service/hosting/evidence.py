"""Exports and audits, each worked out once for each state of the stored logs.

They are made from the store, never from memory, and are kept under a digest of its bytes. So an
entry that was edited there is found by the very next audit.
"""

import asyncio
import contextlib
from collections.abc import Sequence
from hashlib import sha256

import msgspec

from warband_core.errors import DamagedLog
from warband_core.log.checkpoint import log_named_by
from warband_core.log.report import AuditReport
from warband_core.verify import sum_up
from warband_service.hosting import archives
from warband_service.hosting.archives import Packed, StoredLogs
from warband_service.hosting.cache import LogCache
from warband_service.hosting.kinds.game import HostedGame
from warband_service.hosting.kinds.imported import ImportedTournament
from warband_service.hosting.kinds.tournament import HostedTournament
from warband_service.hosting.sharing import ResultCache, SharedRuns
from warband_service.hosting.workers import Workers
from warband_service.store.contract import Stored


class Auditor:
    def __init__(self, cache: LogCache, workers: Workers) -> None:
        self._cache = cache
        self._workers = workers
        self._runs = SharedRuns()
        self._results = ResultCache()

    async def export(self, kind: str, log_id: str, token: str | None) -> bytes:
        """The `.warband` file, with the secrets that the token may see."""
        viewer = None
        with contextlib.suppress(DamagedLog):  # It is exported as it is.
            viewer = (await self._cache.get_any(log_id, kind)).viewer(token)
        digest, packed = await self._runs.run((log_id, "pack"), lambda: self._pack(kind, log_id))
        if not packed.private:
            return packed.data
        reader = packed.reader(viewer)
        key = (log_id, "export", reader)

        async def finish() -> bytes:
            return await self._workers.run(archives.finish_export, *packed, reader)

        return await self._runs.run(
            (*key, digest), lambda: self._results.get(key, digest, finish, len)
        )

    async def audit(
        self, kind: str, log_id: str, token: str | None, receipts: Sequence[str] = ()
    ) -> AuditReport:
        """A game as far as the token may see it. A tournament's audit is the same for everybody."""
        viewer = None
        with contextlib.suppress(DamagedLog):  # That is when an audit is most wanted.
            hosted = await self._cache.get_any(log_id, kind)
            holder = hosted.viewer(token)
            if isinstance(hosted, HostedGame) and hosted.subject.has_sealed_secrets:
                viewer = holder
        logs, report = await self._runs.run(
            (log_id, "audit", viewer), lambda: self._examine(kind, log_id, viewer)
        )
        if receipts:
            named = set(map(log_named_by, receipts)) & logs.games.keys()
            few = archives.bare_archive(logs._replace(games={g: logs.games[g] for g in named}))
            agreeing = await self._workers.run(
                archives.hold_receipts_against, report, few, receipts
            )
            report = agreeing or await self._workers.run(
                archives.examine_stored, logs, viewer, receipts
            )
        return sum_up(report, receipts)

    async def _pack(self, kind: str, log_id: str) -> tuple[bytes, Packed]:
        logs, digest = await self._read(kind, log_id)
        return digest, await self._results.get(
            (log_id, "pack"),
            digest,
            lambda: self._workers.run(archives.pack, logs),
            lambda packed: len(packed.data),
        )

    async def _examine(
        self, kind: str, log_id: str, viewer: str | None
    ) -> tuple[StoredLogs, AuditReport]:
        logs, digest = await self._read(kind, log_id)
        report = await self._results.get(
            (log_id, "audit", viewer),
            digest,
            lambda: self._workers.run(archives.examine_stored, logs, viewer),
            lambda report: len(msgspec.json.encode(report)),
        )
        if not report.ok:
            self._cache.drop(log_id)  # What is in memory may no longer be what is stored.
        return logs, report

    async def _read(self, kind: str, log_id: str) -> tuple[StoredLogs, bytes]:
        results: dict[str, str | None] = {}
        games: dict[str, Stored] = {}
        logged: dict[str, str] = {}
        while True:
            own, now, size = await self._cache.stored(log_id, kind), {}, 0
            with contextlib.suppress(DamagedLog):
                if isinstance(hosted := await self._cache.get_any(log_id), HostedTournament):
                    tables, size = hosted.subject.state.games(), hosted.subject.seq + 1
                    now = {game: table.checkpoint for game, (_, table) in tables.items()}
                    if isinstance(hosted, ImportedTournament):
                        logged = hosted.logged_ids
            # A game's result changes only with an entry here, so none has changed meanwhile.
            if not now or (now == results and len(own.lines) == size):
                logs = StoredLogs(own, {logged.get(name, name): g for name, g in games.items()})
                return logs, await asyncio.to_thread(_digest, logs)
            for game, checkpoint in now.items():
                if game not in games or results[game] != checkpoint:
                    games[game] = await self._cache.stored(game, HostedGame.kind)
            results = now


def _digest(logs: StoredLogs) -> bytes:
    digest = sha256()
    for part in (logs.own, *logs.games.items()):
        digest.update(msgspec.msgpack.encode(part))
    return digest.digest()
