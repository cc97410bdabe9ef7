"""Backing up, restoring and copying a whole store. Each is all or nothing."""

import asyncio
import errno
import os
import shutil
import tempfile
import zipfile
import zlib
from collections.abc import AsyncGenerator
from contextlib import AsyncExitStack, aclosing
from dataclasses import dataclass, field
from datetime import UTC, datetime
from pathlib import Path

from warband_core.errors import DamagedLog, Malformed, WarbandError
from warband_core.game.referee.entries import draft_restore
from warband_core.game.setup import KIND as GAME
from warband_core.game.state.game import Game
from warband_core.log.entry import HOST, timestamp
from warband_core.log.log import Log
from warband_core.rules.loading.catalogue import Catalogue
from warband_core.tournament.actions import Restore
from warband_core.tournament.commands.drafting import Drafting
from warband_core.tournament.tournament import Tournament
from warband_service.hosting.host import KEY_FILE, Config, sole_server
from warband_service.hosting.hosted import check_signed
from warband_service.hosting.keyring import Keyring, bring_keys, notary_for, sync_folder
from warband_service.store.connect import DATABASE_FILE, open_store
from warband_service.store.contract import Append, Retry, Store, StoreUnavailable

_MADE_AT = "made-at"
_DAMAGE = (zipfile.BadZipFile, zlib.error, KeyError, EOFError, ValueError, RuntimeError, OSError)


@dataclass(slots=True)
class Tally:
    logs: int = 0
    entries: int = 0
    damaged: list[str] = field(default_factory=list)
    """Logs that were carried over as they are, but not signed again."""
    lost_keys: list[str] = field(default_factory=list)
    """Keys that signed some of the logs, and are not in the key file."""


async def back_up(config: Config, file: Path) -> Tally:
    """One moment of a store that may be in use, with its keys."""
    if await asyncio.to_thread(file.exists):
        raise Malformed("exists", f"{file} exists; name a new file, so that no backup is lost.")
    if not await asyncio.to_thread(file.parent.is_dir):
        raise Malformed("no-folder", f"There is no folder {file.parent}; make it first.")
    made_at = timestamp(datetime.now(UTC))
    with tempfile.TemporaryDirectory(dir=file.parent) as scratch:
        folder = Path(scratch)
        tally = await _transfer(config, Config(folder, config.catalogue))
        if (folder / f"{DATABASE_FILE}-wal").exists():  # SQLite does not say if closing fails.
            raise StoreUnavailable(f"the backup could not be finished; is {file.parent} full?")
        unfinished = folder / "backup"
        with os.fdopen(os.open(unfinished, os.O_CREAT | os.O_WRONLY, 0o600), "wb") as stream:
            with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as backup:
                backup.writestr(_MADE_AT, made_at)
                for name in (KEY_FILE, DATABASE_FILE):
                    backup.write(folder / name, name)
            stream.flush()
            os.fsync(stream.fileno())
        unfinished.replace(file)
    sync_folder(file.parent)
    return tally


async def restore(config: Config, file: Path) -> Tally:
    """Into an empty store. Each log's next entry says so, since later entries may be lost."""
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        try:
            with zipfile.ZipFile(file) as backup:
                made_at = timestamp(datetime.fromisoformat(backup.read(_MADE_AT).decode()))
                for name in (KEY_FILE, DATABASE_FILE):
                    with backup.open(name) as packed, (folder / name).open("wb") as unpacked:
                        shutil.copyfileobj(packed, unpacked)
        except _DAMAGE as error:
            if isinstance(error, OSError) and error.errno not in (None, errno.EINVAL):
                raise  # The disk's fault. Those two come of a bad offset or a bad method.
            detail = f"{file} is damaged, or was not made by `warband backup`. Nothing was changed."
            raise Malformed("damaged-backup", detail) from None
        return await _transfer(Config(folder, config.catalogue), config, restoring=made_at)


async def copy(source: Config, target: Config) -> Tally:
    """From a store that nobody serves: later entries would be lost, and nothing would say so."""
    if (source.data.resolve(), source.database) == (target.data.resolve(), target.database):
        raise Malformed("same-store", "That is the store being copied; name another with --to.")
    return await _transfer(source, target, stopped=True)


async def _transfer(
    source: Config, target: Config, *, stopped: bool = False, restoring: str | None = None
) -> Tally:
    """Into an empty store. The keys go along, to the target's key file."""
    tally = Tally()
    async with AsyncExitStack() as stack:
        reading = await _opened(stack, source, create=False, alone=stopped)
        if stopped:
            stack.enter_context(sole_server(source))
        keyring = Keyring(source.keys, await reading.signers(), serving=False)
        tally.lost_keys += sorted(keyring.lost)
        stack.enter_context(sole_server(target))
        writing = await _opened(stack, target, create=True, alone=True)
        dump = await stack.enter_async_context(aclosing(reading.dump()))

        async def items() -> AsyncGenerator[Append | Retry]:
            async for item in dump:
                if isinstance(item, Append):
                    try:
                        item = _carried(item, keyring, restoring)
                    except WarbandError:
                        tally.damaged.append(item.log)
                    ours = item.label.key in keyring or item.label.key in keyring.lost
                    if not (ours or item.label.imported):
                        # Its key was edited. As this host's own, it would stop every start.
                        item = item._replace(label=item.label._replace(imported=True))
                    tally.logs, tally.entries = tally.logs + 1, tally.entries + len(item.lines)
                yield item
            # Before the commit: logs without their keys would stop the service from starting.
            bring_keys(source.keys, target.keys, keyring.lost)

        await writing.fill(await stack.enter_async_context(aclosing(items())))
    return tally


async def _opened(stack: AsyncExitStack, config: Config, create: bool, alone: bool) -> Store:
    store = await open_store(config.data, config.database, create, alone)
    stack.push_async_callback(store.close)
    return store


def _carried(whole: Append, keyring: Keyring, restoring: str | None) -> Append:
    """The log, with one more entry if it is restored. Raises if it is damaged; needs no plugin."""
    log = Log(whole.lines, whole.openings)
    check_signed(log, whole.label, whole.checkpoint)
    if restoring is None or whole.label.imported or whole.label.key in keyring.lost:
        return whole
    notary = notary_for(keyring.key_of(whole.label))
    if (log.id, log.header.kind) != (whole.log, whole.label.kind):
        raise DamagedLog("misfiled-log", "This log stands in the place of another.")
    if whole.label.kind == GAME:
        draft = draft_restore(Game(log, Catalogue()), restoring, notary)
    else:
        drafting = Drafting(Tournament(log, Catalogue()), notary, HOST, None, {})
        draft = drafting.finish(Restore(restoring))
    checkpoint = log.checkpoint_with(draft).signed_by(notary.key)
    return whole._replace(lines=[*whole.lines, draft.line], checkpoint=checkpoint)
