"""A running host: its store, keys and plugins, put together."""

import asyncio
from collections.abc import AsyncIterator, Iterator, Sequence
from contextlib import asynccontextmanager, contextmanager
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock, Timeout

from warband_core.game.setup import KIND as GAME
from warband_core.game.state.game import Game
from warband_core.rules.loading.catalogue import Catalogue
from warband_core.rules.packs.pack import Pack
from warband_core.tournament.setup import KIND as TOURNAMENT
from warband_core.tournament.tournament import Tournament
from warband_service.hosting import games
from warband_service.hosting.cache import LogCache
from warband_service.hosting.keyring import Keyring
from warband_service.hosting.ledger import Ledger
from warband_service.hosting.new_games import NewGames
from warband_service.hosting.streams import Streams
from warband_service.hosting.tournaments import Tournaments
from warband_service.store.connect import open_store, sqlite_file
from warband_service.store.contract import Store, StoreUnavailable

KEY_FILE = "signing.key"


@dataclass(frozen=True, slots=True)
class Config:
    data: Path
    catalogue: Catalogue
    key_file: Path | None = None
    packs: Sequence[Pack] = ()
    host_key: str | None = None
    rate_limit: int = 0
    addresses: Sequence[str] = ()
    """Where other devices reach this host, the likeliest first."""
    database: str | None = None

    @property
    def keys(self) -> Path:
        return self.key_file or self.data / KEY_FILE


class Host:
    def __init__(self, settings: Config, store: Store, keyring: Keyring) -> None:
        self.settings = settings
        self.store = store
        self.key = keyring.current.verifier
        catalogue = settings.catalogue
        shelf = self.shelf = LogCache(
            store,
            {
                GAME: lambda log: Game(log, catalogue),
                TOURNAMENT: lambda log: Tournament(log, catalogue),
            },
        )
        ledger = self.ledger = Ledger(store, shelf, keyring)
        self.listening = Streams(shelf)
        self.games = games.Games(shelf, ledger, catalogue)
        self.new_games = NewGames(self.games, shelf, ledger, catalogue)
        self.tournaments = Tournaments(shelf, ledger, self.listening, catalogue)


@asynccontextmanager
async def open_host(settings: Config, create: bool = True) -> AsyncIterator[Host]:
    store = await open_store(settings.data, settings.database, create)
    chores: list[asyncio.Task[None]] = []
    try:
        keyring = Keyring(settings.keys, await store.signers())
        host = Host(settings, store, keyring)
        chores.append(asyncio.create_task(store.watch(host.listening.look_again)))
        chores.append(asyncio.create_task(host.listening.beat()))
        try:
            yield host
        finally:
            host.games.bots.stop()
    finally:
        for chore in chores:
            chore.cancel()
        await asyncio.gather(*chores, return_exceptions=True)
        await store.close()


@contextmanager
def sole_server(settings: Config) -> Iterator[None]:
    """One service for each SQLite database. The system frees the lock, however a process ends."""
    if (file := sqlite_file(settings.data, settings.database)) is None:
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
