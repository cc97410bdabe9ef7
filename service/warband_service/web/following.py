"""A log's entries as they come, for server-sent events and for the socket alike."""

from collections.abc import AsyncGenerator
from contextlib import aclosing
from typing import Any

import msgspec

from warband_service.hosting.host import Host
from warband_service.hosting.hosted import Access, Hosted
from warband_service.hosting.kinds.game import HostedGame
from warband_service.hosting.kinds.tournament import HostedTournament
from warband_service.web.dependencies import Connection, host_of

Told = AsyncGenerator[dict[int, str]]


def resume_after(hosted: Hosted[Any], after: int, restores_seen: int | None = None) -> int:
    """A listener who may have entries that a restore has lost goes back to that restore."""
    if restores_seen is not None:
        after = min([after, *(restore - 1 for restore in hosted.restores[restores_seen:])])
    return hosted.restores[-1] - 1 if hosted.restores and after > hosted.subject.seq else after


def told_entries(connection: Connection, access: Access[Any], after: int) -> Told:
    """Each run of new entries as JSON, by `seq`; an empty one is a heartbeat.

    Raises once the listener's token is replaced.
    """
    host, follows = host_of(connection), connection.query_params.get("follows")
    if "user" in connection.scope:  # A page, with its cookies.
        if follows and isinstance(access.hosted, HostedTournament):
            return _told_to_page(host, access, frozenset(follows.split(",")))
        if access.hosted.parent:
            return _told_at_table(host, access, after)
    return _told_in_full(host, access, after)


async def _told_to_page(host: Host, access: Access[Any], follows: frozenset[str]) -> Told:
    """A page that says what it `follows` hears only where the log stands, and whether to redraw."""
    hosted = access.hosted
    async with aclosing(host.streams.follow_as_page(hosted, follows)) as news:
        async for stale in news:
            access.check_token()
            yield _latest(hosted, quiet=not stale)


async def _told_at_table(host: Host, access: Access[HostedGame], after: int) -> Told:
    """Its page also hears, at a heartbeat, that the table is void or that a name has changed."""
    hosted, known = access.hosted, None
    async with aclosing(_told_in_full(host, access, after)) as runs:
        async for run in runs:
            if not run and known != hosted.surroundings:
                known = hosted.surroundings
                yield _latest(hosted, quiet=True, surroundings=known)
            else:
                yield run


def _latest(hosted: Hosted[Any], **more: object) -> dict[int, str]:
    latest = {"seq": hosted.subject.seq, "receipt": hosted.checkpoint, **more}
    return {hosted.subject.seq: msgspec.json.encode(latest).decode()}


async def _told_in_full(host: Host, access: Access[Any], after: int) -> Told:
    hosted = access.hosted
    async with aclosing(host.streams.follow(hosted, after)) as runs:
        async for run in runs:
            access.check_token()
            yield _told(hosted, access.viewer, run) if run else {}


def _told(hosted: Hosted[Any], viewer: str | None, run: range) -> dict[int, str]:
    """The latest entry is told once for all listeners who see the same."""
    key = (hosted.audience(viewer), run)
    told: dict[int, str] | None = hosted.memo.get(key)
    if told is None:
        told = {}
        for entry in hosted.tell(viewer, run):
            entry.receipt = hosted.checkpoint
            told[entry.seq] = msgspec.json.encode(entry).decode()
        if run.start == hosted.subject.seq:
            hosted.memo[key] = told
    return told
