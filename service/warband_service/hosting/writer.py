"""The one way in which any log is written. Nothing is answered or pushed before its commit."""

import asyncio
import secrets
from collections.abc import Callable, Sequence
from hashlib import sha256
from typing import Any, NamedTuple

from warband_core.errors import Illegal, WarbandError
from warband_core.log.checkpoint import parse_checkpoint
from warband_core.log.entry import Entry, Notary
from warband_core.log.log import Log
from warband_core.rules.loading.catalogue import Catalogue
from warband_service.hosting.cache import LogCache
from warband_service.hosting.hosted import Change, Decision, Hosted, Submission
from warband_service.hosting.keyring import Keyring, notary_for
from warband_service.hosting.kinds.creation import create
from warband_service.hosting.kinds.game import HostedGame
from warband_service.hosting.tokens import Caller, check_not_guessable, derive_token, hashed
from warband_service.store.contract import (
    Append,
    Collision,
    Diverged,
    Retry,
    Store,
    StoreUnavailable,
)

_MOST_ATTEMPTS = 50
_MOST_REMEMBERED = 4096


class Appended(NamedTuple):
    """Where a write ended. A retry gets the same again."""

    hosted: Hosted[Any]
    seq: int
    receipt: str
    tokens: dict[str, str]
    entry: Entry[Any, Any] | None
    """Perhaps one that changed nothing, and so was not stored. None if there was no action."""

    @property
    def action(self) -> Any:
        return self.entry and self.entry.action

    @property
    def events(self) -> Sequence[Any]:
        return self.entry.events if self.entry else ()


def _key_reused() -> Illegal:
    detail = "That Idempotency-Key was used for another request. Use a new key for each."
    return Illegal("idempotency", detail, "idempotency-key-reused")


class _Locks:
    """The logs that one attempt holds. Games are taken first, by id, and then their tournament."""

    def __init__(self) -> None:
        self.held: dict[Hosted[Any], int] = {}
        """Each with the entry at which it stood when it was taken."""

    async def take(self, *logs: Hosted[Any]) -> None:
        for hosted in logs:
            failures = hosted.store_failures
            await hosted.lock.acquire()
            if hosted.store_failures != failures:
                # Or each write in the queue would wait out a frozen store in its turn.
                hosted.lock.release()
                raise StoreUnavailable("it failed the write that was ahead of this one; try again")
            self.held[hosted] = hosted.subject.seq

    def __enter__(self) -> "_Locks":
        return self

    def __exit__(self, _kind: object, error: object, _traceback: object) -> None:
        for hosted in self.held:
            hosted.store_failures += isinstance(error, StoreUnavailable)
            hosted.lock.release()


class Writer:
    def __init__(self, store: Store, cache: LogCache, keyring: Keyring, catalogue: Catalogue):
        self._store = store
        self._cache = cache
        self._keyring = keyring
        self._catalogue = catalogue
        self.subscribers: list[Callable[[Hosted[Any]], None]] = []
        """Each is told of every log that this process has just written."""
        self.entries = 0
        self.collisions = 0
        self._unchanged: dict[bytes, tuple[bytes, Entry[Any, Any]]] = {}
        """By key, the request and answer of writes that changed nothing. Stored, they would let
        one player fill the disk."""

    async def write(self, hosted: Hosted[Any] | None, submission: Submission) -> Appended:
        """Lock, referee, commit and publish a command; without `hosted`, one that makes a log.

        Nothing is read first. A retry, or a log that another process has moved on, shows itself
        as a collision or a refusal, and only then is the store asked.
        """
        caller = submission.caller
        if hosted and (answer := self._recall_unchanged(caller)):
            hosted.viewer(caller.token)
            return self._answer(hosted, answer)
        for _ in range(_MOST_ATTEMPTS):
            refusal, decision = None, None
            with _Locks() as locks:
                try:
                    decision = await self._referee(hosted, submission, locks)
                    if decision.changes:
                        return await self._commit(caller, decision)
                except Collision:
                    self.collisions += 1
                except StoreUnavailable as failure:
                    for stale in locks.held if isinstance(failure, Diverged) else ():
                        self._cache.drop(stale.id)
                    raise
                except Exception as error:
                    if decision:  # It may have been committed, and must not be appended twice.
                        raise
                    refusal = error
                earlier = await self._recall(caller)
                moved = await self._catch_up(locks)
            if earlier:
                return await self._repeat(hosted, caller, earlier)
            if refusal and not moved:
                if hosted and isinstance(refusal, WarbandError):
                    hosted.explain(refusal)
                raise refusal
            if hosted and decision and not decision.changes and not moved:
                self._remember_unchanged(caller, decision.answer)
                return self._answer(hosted, decision.answer)
        raise StoreUnavailable("other writers kept taking this log's next position; try again")

    async def made_by(self, caller: Caller) -> Appended | None:
        """The log that was made under this caller's idempotency key, if one was."""
        earlier = await self._recall(caller)
        return await self._repeat(None, caller, earlier) if earlier else None

    async def _referee(
        self, hosted: Hosted[Any] | None, submission: Submission, locks: _Locks
    ) -> Decision:
        if hosted is None:
            notary = notary_for(self._keyring.current)
            return await asyncio.to_thread(create, submission.command, self._catalogue, notary)
        touched = sorted(hosted.games_touched(submission.command))
        games = [await self._cache.get(HostedGame, game) for game in touched]
        await locks.take(*games, hosted)
        if sorted(hosted.games_touched(submission.command)) != touched:
            raise Collision  # A round was paired meanwhile, so these are the wrong locks.
        # Only now: the token may have been replaced while this write waited for its turn.
        by = submission.caller.acting_as or hosted.viewer(submission.caller.token)
        notary = Notary(self._keyring.key_of(hosted.label), hosted.now, secrets.token_bytes)
        decision = await hosted.referee(by, submission, games, notary)
        if decision.for_parent:
            parents = await self._referee(hosted.parent, decision.for_parent, locks)
            decision = Decision([*decision.changes, *parents.changes])
            hosted.viewer(submission.caller.token)  # It has waited for a second lock since.
        return decision

    async def _commit(self, caller: Caller, decision: Decision) -> Appended:
        """The first change is the caller's own: only it gives tokens, and it is the answer."""
        changes = decision.changes
        hosted, draft, holders = changes[0]
        seq = draft.seq if draft else hosted.subject.seq
        appends = [self._signed(change) for change in changes]
        tokens = self._new_tokens(caller, appends[0], holders) if holders else {}
        if tokens:
            appends[0] = appends[0]._replace(tokens={h: hashed(new) for h, new in tokens.items()})
        retry = Retry(*self._hashes(caller), hosted.id, seq) if caller.idempotency_key else None
        await self._store.commit([*appends, *decision.unread], retry)
        self._publish(changes, appends)
        return Appended(hosted, seq, hosted.checkpoint, tokens, hosted.subject.entries[seq])

    def _signed(self, change: Change) -> Append:
        hosted, draft = change.hosted, change.draft
        log: Log = hosted.subject.log
        if hosted.label.imported:
            checkpoint = hosted.checkpoint  # The other host's.
        else:
            unsigned = log.checkpoint_with(draft) if draft else log.checkpoint()
            checkpoint = unsigned.signed_by(self._keyring.key_of(hosted.label))
        return Append(
            log=hosted.id,
            label=hosted.label,
            first=draft.seq if draft else 0,
            lines=[draft.line] if draft else log.lines,
            openings=draft.openings if draft else list(log.openings.values()),
            checkpoint=checkpoint,
            erases=draft.erases if draft else (),
            tokens={},
            follows=hosted.checkpoint,
        )

    def _publish(self, changes: Sequence[Change], appends: Sequence[Append]) -> None:
        for (hosted, draft, _), append in zip(changes, appends, strict=True):
            self.entries += len(append.lines)
            hosted.take_in(draft, append.checkpoint, append.tokens)
            if draft is None:
                self._cache.keep(hosted)
            for subscriber in self.subscribers:
                subscriber(hosted)

    def _new_tokens(self, caller: Caller, append: Append, holders: Sequence[str]) -> dict[str, str]:
        check_not_guessable(caller.idempotency_key)
        key, entry = self._keyring.key_of(append.label), parse_checkpoint(append.checkpoint)
        assert entry
        secret = caller.secret or secrets.token_hex(32)
        return {holder: derive_token(key, secret, entry, holder) for holder in holders}

    async def _catch_up(self, locks: _Locks) -> bool:
        """Whether another process had written to any of these logs."""
        for hosted in locks.held:
            await self._cache.catch_up(hosted)
        return any(hosted.subject.seq != seq for hosted, seq in locks.held.items())

    async def _recall(self, caller: Caller) -> Retry | None:
        if caller.idempotency_key is None:
            return None
        key, request = self._hashes(caller)
        earlier = await self._store.recall(key)
        if earlier and earlier.request != request:
            raise _key_reused()
        return earlier

    def _remember_unchanged(self, caller: Caller, answer: Entry[Any, Any] | None) -> None:
        if answer and caller.idempotency_key:
            key, request = self._hashes(caller)
            self._unchanged[key] = request, answer
            if len(self._unchanged) > _MOST_REMEMBERED:
                del self._unchanged[next(iter(self._unchanged))]

    def _recall_unchanged(self, caller: Caller) -> Entry[Any, Any] | None:
        """Judged again, a late retry could change what its first sending left alone."""
        if not (self._unchanged and caller.idempotency_key):
            return None
        key, request = self._hashes(caller)
        first_request, answer = self._unchanged.get(key, (request, None))
        if first_request != request:
            raise _key_reused()
        return answer

    def _answer(self, hosted: Hosted[Any], entry: Entry[Any, Any] | None) -> Appended:
        """For a write that appends nothing."""
        if entry is None or entry.seq == hosted.subject.seq:
            return Appended(hosted, hosted.subject.seq, hosted.checkpoint, {}, entry)
        unsigned = hosted.subject.log.checkpoint(entry.seq + 1)
        receipt = unsigned.signed_by(self._keyring.key_of(hosted.label))
        return Appended(hosted, entry.seq, receipt, {}, entry)

    async def _repeat(self, hosted: Hosted[Any] | None, caller: Caller, earlier: Retry) -> Appended:
        """The answer that a retry first got, worked out again from the log."""
        written, seq = hosted or await self._cache.get_any(earlier.log), earlier.seq
        entry = written.subject.entries[seq]
        if written.label.imported:
            return Appended(written, seq, written.checkpoint, {}, entry)
        holders = written.token_holders((entry if hosted else written.subject.entries[0]).action)
        if hosted and entry.by not in holders:
            hosted.viewer(caller.token)  # A replaced token may retry only its own replacement.
        # Ed25519 is deterministic, so the receipt comes out as it first did.
        key = self._keyring.key_of(written.label)
        receipt = written.subject.log.checkpoint(seq + 1).signed_by(key)
        tokens = written.tokens_given(key, caller.secret or "", seq, holders)
        return Appended(written, seq, receipt, tokens, entry)

    def _hashes(self, caller: Caller) -> tuple[bytes, bytes]:
        """Keys are each token's own. The request's hash is keyed, since it may hold a secret."""
        key = sha256(f"{caller.token or ''}\n{caller.idempotency_key}".encode()).digest()
        oldest = self._keyring.oldest
        return key, oldest.derive("request", caller.idempotency_key, caller.request_digest)
