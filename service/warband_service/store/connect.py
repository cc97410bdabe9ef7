"""From `--data` and `--database` to an open store."""

from pathlib import Path

from warband_service.store.contract import Store, StoreUnavailable
from warband_service.store.sqlite.store import SqliteStore

DATABASE_FILE = "warband.sqlite3"


def sqlite_file(data: Path, database: str | None) -> Path | None:
    """None where the store is PostgreSQL."""
    if database is None:
        return data / DATABASE_FILE
    if database.startswith("sqlite:///"):
        return Path(database.removeprefix("sqlite:///"))
    if database.startswith(("postgresql://", "postgres://")):
        return None
    raise StoreUnavailable("--database is a URL that starts with postgresql:// or sqlite:///")


async def open_store(
    data: Path, database: str | None, create: bool = True, alone: bool = False
) -> Store:
    """Open SQLite or PostgreSQL. `alone` refuses a PostgreSQL database that is being served."""
    if (file := sqlite_file(data, database)) is None:
        return await _open_postgres(str(database), create, alone)
    if not create and not file.exists():
        raise StoreUnavailable(f"{file.parent} holds no Warband database; name it with --data")
    try:
        file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise StoreUnavailable(f"{file.parent} cannot be a folder ({error.strerror})") from None
    return SqliteStore(file)


async def _open_postgres(url: str, create: bool, alone: bool) -> Store:
    try:
        from warband_service.store.postgres.store import PostgresStore
    except ModuleNotFoundError:
        fix = 'install Warband with its extra, as in pip install ".[postgresql]"'
        raise StoreUnavailable(f"PostgreSQL needs asyncpg: {fix}") from None
    return await PostgresStore.open(url, create, alone)
