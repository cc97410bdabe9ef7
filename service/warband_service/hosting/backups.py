"""Backing up, restoring and copying a whole store. Each is all or nothing."""

import asyncio
import os
import shutil
import tempfile
import zipfile
import zlib
from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack
from dataclasses import dataclass, field
from datetime import UTC, datetime
from pathlib import Path

from warband_core.errors import Malformed, WarbandError
from warband_core.game.game import Game
from warband_core.game.referee import draft_restore
from warband_core.log.entry import HOST, Notary, timestamp
from warband_core.log.log import Log
from warband_core.rules.catalogue import Catalogue
from warband_core.tournament.actions import Restore
from warband_core.tournament.referee import Drafting
from warband_core.tournament.tournament import Tournament
from warband_service.hosting import games
from warband_service.hosting.host import KEY_FILE, Settings, sole_server
from warband_service.hosting.hosted import check_signed
from warband_service.hosting.keyring import Keyring, add_keys
from warband_service.hosting.ledger import notary_for
from warband_service.store.contract import Append, Retry, Store
from warband_service.store.opening import DATABASE_FILE, open_store

_MADE_AT = "made-at"


@dataclass(slots=True)
class Tally:
    logs: int = 0
    entries: int = 0
    damaged: list[str] = field(default_factory=list)
    """Logs that were carried over as they are, but not signed again."""


async def back_up(settings: Settings, file: Path) -> Tally:
    """One moment of a store that may be in use, with its keys."""
    if await asyncio.to_thread(file.exists):
        raise Malformed("exists", f"{file} exists; name a new file, so that no backup is lost.")
    made_at = timestamp(datetime.now(UTC))
    with tempfile.TemporaryDirectory(dir=file.parent) as scratch:
        folder = Path(scratch)
        tally = await copy(settings, Settings(folder, settings.catalogue))
        unfinished = folder / "backup"
        with os.fdopen(os.open(unfinished, os.O_CREAT | os.O_WRONLY, 0o600), "wb") as stream:
            with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as backup:
                backup.writestr(_MADE_AT, made_at)
                for name in (KEY_FILE, DATABASE_FILE):
                    backup.write(folder / name, name)
            stream.flush()
            os.fsync(stream.fileno())
        unfinished.replace(file)
    return tally


async def restore(settings: Settings, file: Path) -> Tally:
    """Into an empty store. Each log's next entry says so, since later entries may be lost."""
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        try:
            with zipfile.ZipFile(file) as backup:
                made_at = timestamp(datetime.fromisoformat(backup.read(_MADE_AT).decode()))
                for name in (KEY_FILE, DATABASE_FILE):
                    with backup.open(name) as packed, (folder / name).open("wb") as unpacked:
                        shutil.copyfileobj(packed, unpacked)
        except (zipfile.BadZipFile, zlib.error, KeyError, EOFError, ValueError, RuntimeError):
            detail = f"{file} is damaged, or was not made by `warband backup`. Nothing was changed."
            raise Malformed("damaged-backup", detail) from None
        return await copy(Settings(folder, settings.catalogue), settings, made_at)


async def copy(source: Settings, target: Settings, restoring: str | None = None) -> Tally:
    """Into an empty store. The keys go along, to the target's key file."""
    tally = Tally()
    async with AsyncExitStack() as stack:
        reading = await _opened(stack, source, create=False)
        keyring = Keyring(source.keys, await reading.signers())
        stack.enter_context(sole_server(target))
        writing = await _opened(stack, target, create=True)

        async def items() -> AsyncIterator[Append | Retry]:
            async for item in reading.dump():
                if isinstance(item, Append):
                    if restoring and not item.label.imported:
                        notary = notary_for(keyring[item.label.key])
                        item = _declared(item, notary, restoring, tally.damaged.append)
                    tally.logs, tally.entries = tally.logs + 1, tally.entries + len(item.lines)
                yield item
            # Before the commit: logs without their keys would stop the service from starting.
            add_keys(target.keys, list(keyring))

        await writing.fill(items())
    return tally


async def _opened(stack: AsyncExitStack, settings: Settings, create: bool) -> Store:
    store = await open_store(settings.data, settings.database, create)
    stack.push_async_callback(store.close)
    return store


def _declared(
    whole: Append, notary: Notary, made_at: str, damaged: Callable[[str], None]
) -> Append:
    """The log with one more entry. It needs no plugin."""
    try:
        log = Log(whole.lines, whole.openings)
        check_signed(log, whole.label, whole.checkpoint)
        if whole.label.kind == games.KIND:
            draft = draft_restore(Game(log, Catalogue()), made_at, notary)
        else:
            draft = Drafting(Tournament(log, Catalogue()), notary, HOST, None).finish(
                Restore(made_at)
            )
    except WarbandError:
        damaged(whole.log)
        return whole
    checkpoint = log.checkpoint_with(draft).signed_by(notary.key)
    return whole._replace(lines=[*whole.lines, draft.line], checkpoint=checkpoint)
