"""A running host: its store, keys and plugins, put together."""

import asyncio
import os
from collections.abc import AsyncIterator, Iterator, Sequence
from contextlib import asynccontextmanager, contextmanager
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock, Timeout

from warband_core.rules.loading.catalogue import Catalogue
from warband_core.rules.loading.snapshot import Snapshot
from warband_core.rules.packs.pack import Pack
from warband_service.hosting.bots import Bots
from warband_service.hosting.cache import LogCache
from warband_service.hosting.channel import Channel
from warband_service.hosting.evidence import Auditor
from warband_service.hosting.keyring import Keyring
from warband_service.hosting.reviews import Reviews
from warband_service.hosting.streams import Streams
from warband_service.hosting.workers import Workers
from warband_service.hosting.writer import Writer
from warband_service.store.connect import open_store, sqlite_file
from warband_service.store.contract import Store, StoreUnavailable

KEY_FILE = "signing.key"
ARCHIVE_SECONDS = 600
SHEET_SECONDS = 60
BOT_SECONDS = 60
REVIEW_STEP_SECONDS = 120


@dataclass(frozen=True, slots=True)
class Config:
    """What the operator chose with flags."""

    data: Path
    catalogue: Catalogue
    key_file: Path | None = None
    packs: Sequence[Pack] = ()
    host_key: str | None = None
    rate_limit: int = 0
    listening_on: str = "127.0.0.1"
    public_url: str | None = None
    database: str | None = None
    plugin_snapshot: Snapshot | None = None
    """With it, heavy work is done in worker processes."""
    channel: Channel | None = None
    notify_after: float = 15
    """The minutes for which a turn waits before the channel is told."""

    @property
    def keys(self) -> Path:
        return self.key_file or self.data / KEY_FILE


class Host:
    def __init__(self, config: Config, store: Store, keyring: Keyring) -> None:
        self.config = config
        self.store = store
        self.keyring = keyring
        self.cache = LogCache(store, config.catalogue)
        self.writer = Writer(store, self.cache, keyring, config.catalogue)
        self.streams = Streams(self.cache)
        # Four pools, so that no kind of work waits behind another.
        plugins, spare_cores = (config.catalogue, config.plugin_snapshot), (os.cpu_count() or 2) - 1
        self.archive_workers = Workers(*plugins, min(max(spare_cores, 1), 3), ARCHIVE_SECONDS)
        self.sheet_workers = Workers(*plugins, 1, SHEET_SECONDS)
        self.bot_workers = Workers(*plugins, 1, BOT_SECONDS)
        self.review_workers = Workers(*plugins, 1, REVIEW_STEP_SECONDS)
        self.reviews = Reviews(self.review_workers)
        self.auditor = Auditor(self.cache, self.archive_workers)
        self.bots = Bots(self.writer, self.bot_workers)
        self.writer.subscribers += [self.bots.wake, self.streams.end_replaced_tokens]


@asynccontextmanager
async def open_host(config: Config, create: bool = True) -> AsyncIterator[Host]:
    """To serve; or, without `create`, for a command on a store that exists."""
    store = await open_store(config.data, config.database, create)
    tasks: list[asyncio.Task[None]] = []
    try:
        keyring = Keyring(config.keys, await store.signers(), serving=create)
        host = Host(config, store, keyring)
        tasks.append(asyncio.create_task(store.watch(host.streams.look_again)))
        tasks.append(asyncio.create_task(host.streams.beat()))
        try:
            yield host
        finally:
            host.bots.stop()
            host.reviews.stop()
            pools = (
                host.archive_workers,
                host.sheet_workers,
                host.bot_workers,
                host.review_workers,
            )
            await asyncio.gather(*(asyncio.to_thread(workers.close) for workers in pools))
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
        await store.close()


@contextmanager
def sole_server(config: Config) -> Iterator[None]:
    """One service for each SQLite database. The system frees the lock, however a process ends."""
    if (file := sqlite_file(config.data, config.database)) is None:
        yield
        return
    try:
        file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        held = FileLock(f"{file}-server.lock").acquire(timeout=0)
    except Timeout:
        fix = "stop it, or name another folder with --data; several need PostgreSQL"
        raise StoreUnavailable(f"another Warband is serving {file.parent}: {fix}") from None
    except OSError as error:
        raise StoreUnavailable(f"{file.parent} cannot be a folder ({error.strerror})") from None
    with held:
        yield
