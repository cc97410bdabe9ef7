"""Committing entries. Nothing is acknowledged, cached or pushed before its commit."""

import asyncio
import secrets
from collections.abc import Awaitable, Callable, Mapping, Sequence
from datetime import UTC, datetime
from hashlib import sha256
from typing import Any, NamedTuple

from warband_core.errors import Illegal, WrongMoment
from warband_core.log.entry import Draft, Notary, timestamp
from warband_core.log.keys import SigningKey
from warband_core.log.log import Log
from warband_service.hosting.cache import LogCache
from warband_service.hosting.hosted import Hosted
from warband_service.hosting.keyring import Keyring
from warband_service.hosting.tokens import Caller, hashed
from warband_service.store.contract import (
    Append,
    Collision,
    Diverged,
    Retry,
    Store,
    StoreUnavailable,
)

_MOST_COLLISIONS = 50


class Change(NamedTuple):
    """One more entry for a log; or, without a draft, the whole of a new log."""

    hosted: Hosted[Any]
    draft: Draft | None = None
    tokens: Mapping[str, str] = {}
    checkpoint: str | None = None
    """Where it is already known: it is signed by another host, or quoted in another change."""


class Committed(NamedTuple):
    log: str
    seq: int


Plan = Callable[[], Awaitable[Sequence[Change]]]
"""Referees a request against the logs as they stand. It may be run again after a collision."""


def notary_for(key: SigningKey) -> Notary:
    return Notary(key, lambda: timestamp(datetime.now(UTC)), secrets.token_bytes)


class Ledger:
    def __init__(self, store: Store, shelf: LogCache, keyring: Keyring) -> None:
        self._store = store
        self._shelf = shelf
        self._keyring = keyring
        self.entries = 0
        self.collisions = 0

    def key(self, hosted: Hosted[Any] | None = None) -> SigningKey:
        """A log's key, or the key for new logs."""
        if hosted is None:
            return self._keyring.current
        if hosted.label.imported:
            detail = "This is another host's log, kept read-only. Fork it to play on."
            raise WrongMoment("imported", detail)
        return self._keyring[hosted.label.key]

    def notary(self, hosted: Hosted[Any] | None = None) -> Notary:
        return notary_for(self.key(hosted))

    def receipt(self, hosted: Hosted[Any], seq: int) -> str:
        """Ed25519 is deterministic, so an old receipt comes out as it first did."""
        if seq == hosted.subject.seq:
            return hosted.checkpoint
        log: Log = hosted.subject.log
        return log.checkpoint(seq + 1).signed_by(self.key(hosted))

    def checkpoint(self, change: Change) -> str:
        if change.checkpoint:
            return change.checkpoint
        log: Log = change.hosted.subject.log
        checkpoint = log.checkpoint_with(change.draft) if change.draft else log.checkpoint()
        return checkpoint.signed_by(self.key(change.hosted))

    async def write(self, caller: Caller, locked: Sequence[Hosted[Any]], plan: Plan) -> Committed:
        """Commit a plan's changes together. Gives where the first of them, or its retry, ended."""
        held: list[asyncio.Lock] = []
        try:
            for hosted in locked:
                await hosted.lock.acquire()
                held.append(hosted.lock)
            return await self._write(caller, locked, plan)
        finally:
            for lock in held:
                lock.release()

    async def _write(self, caller: Caller, locked: Sequence[Hosted[Any]], plan: Plan) -> Committed:
        """Nothing is read first. A retry, or a log that another process has moved on, shows
        itself as a collision or a refusal, and only then is the store asked."""
        for _ in range(_MOST_COLLISIONS):
            known = [hosted.subject.seq for hosted in locked]
            refusal: Exception | None = None
            try:
                return await self._commit(caller, await plan())
            except Collision:
                self.collisions += 1
            except Diverged:
                for hosted in locked:
                    self._shelf.drop(hosted.id)
                raise
            except StoreUnavailable:
                raise
            except Exception as error:
                refusal = error
            earlier = await self._recall(caller)
            for hosted in locked:
                await self._shelf.catch_up(hosted)
            if earlier:
                return earlier
            if refusal and known == [hosted.subject.seq for hosted in locked]:
                raise refusal
        raise StoreUnavailable("other writers kept taking this log's next position; try again")

    async def _commit(self, caller: Caller, changes: Sequence[Change]) -> Committed:
        appends = [self._append(change) for change in changes]
        position = Committed(appends[0].log, appends[0].first + len(appends[0].lines) - 1)
        retry = Retry(*self._hashes(caller), *position) if caller.retry_key else None
        await self._store.commit(appends, retry)
        for change, append in zip(changes, appends, strict=True):
            self.entries += len(append.lines)
            if change.draft:
                change.hosted.take_in(change.draft, append.checkpoint, append.tokens)
            else:
                change.hosted.checkpoint = append.checkpoint
                change.hosted.set_tokens(append.tokens)
                self._shelf.keep(change.hosted)
        return position

    def _append(self, change: Change) -> Append:
        hosted, draft, log = change.hosted, change.draft, change.hosted.subject.log
        return Append(
            log=hosted.id,
            label=hosted.label,
            first=draft.seq if draft else 0,
            lines=[draft.line] if draft else log.lines,
            openings=draft.openings if draft else list(log.openings.values()),
            checkpoint=self.checkpoint(change),
            erases=draft.erases if draft else (),
            tokens={holder: hashed(token) for holder, token in change.tokens.items()},
            follows=hosted.checkpoint,
        )

    async def _recall(self, caller: Caller) -> Committed | None:
        if caller.retry_key is None:
            return None
        key, request = self._hashes(caller)
        if (retry := await self._store.recall(key)) is None:
            return None
        if retry.request != request:
            detail = "That Idempotency-Key was used for another request. Use a new key for each."
            raise Illegal("idempotency", detail, "idempotency-key-reused")
        return Committed(retry.log, retry.seq)

    def _hashes(self, caller: Caller) -> tuple[bytes, bytes]:
        """Keys are each token's own. The request's hash is keyed, since it may hold a secret."""
        key = sha256(f"{caller.token or ''}\n{caller.retry_key}".encode()).digest()
        return key, self._keyring.oldest.derive("request", caller.retry_key, caller.request)
