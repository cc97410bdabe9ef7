"""Reading any log: by the page, as a stream of server-sent events, and as a file."""

import asyncio
from collections.abc import AsyncGenerator, Callable
from contextlib import aclosing
from typing import Any

import msgspec
from litestar import Response

from warband_core.errors import WarbandError
from warband_core.log.archive import Archive, write_archive
from warband_service.api.call import Call, number_in
from warband_service.api.event_stream import MEDIA_TYPE, EventStream
from warband_service.api.shapes import LogPage, ToldEntry
from warband_service.hosting.hosted import Hosted

AFTER = {"after": (int, "Start after this entry; by default, at entry 0.")}
PAGE = AFTER | {"limit": (int, "How many entries at most: 200 by default, and never over 1,000.")}
EVENT_STREAM = MEDIA_TYPE
ZIP = "application/zip"

Teller = Callable[[range], list[ToldEntry]]


async def log_page(call: Call, hosted: Hosted[Any], tell: Teller) -> LogPage:
    after, seq, receipt = call.number("after", -1), hosted.subject.seq, hosted.checkpoint
    first = 0 if after is None else after + 1
    last = min(seq, first + min(call.number("limit", 1) or 200, 1000) - 1)
    entries = await asyncio.to_thread(tell, range(first, last + 1))
    return LogPage(entries, last if last < seq else None, seq, receipt)


def event_stream(
    call: Call, hosted: Hosted[Any], audience: Callable[[], tuple[object, Teller]]
) -> EventStream:
    """`audience` checks the token afresh, and gives a key that is equal for equal views."""
    resumed = number_in(call.header("last-event-id") or None, "Last-Event-ID", -1)
    after = call.number("after", -1) if resumed is None else resumed

    async def frames() -> AsyncGenerator[bytes]:
        yield b"retry: 1000\n\n"
        runs = call.host.listening.follow(hosted, -1 if after is None else after)
        try:
            async with aclosing(runs):
                async for run in runs:
                    yield _frames(hosted, run, *audience())
        except WarbandError:
            return  # Such as a replaced token. Connecting again gives the reason.

    call.host.listening.check_room(hosted)
    return EventStream(frames())


def _frames(hosted: Hosted[Any], run: range, view: object, tell: Teller) -> bytes:
    if not run:
        return b": still here\n\n"
    frames: bytes | None = hosted.memo.get((view, run))
    if frames is None:
        frames = b"".join(_frame(entry, hosted.checkpoint) for entry in tell(run))
        if run.start == hosted.subject.seq:
            hosted.memo[view, run] = frames
    return frames


def _frame(entry: ToldEntry, receipt: str) -> bytes:
    entry.receipt = receipt
    return b"id: %d\ndata: %s\n\n" % (entry.seq, msgspec.json.encode(entry))


async def download(archive: Archive, log_id: str) -> Response[bytes]:
    return Response(
        await asyncio.to_thread(write_archive, archive),
        media_type=ZIP,
        headers={"content-disposition": f'attachment; filename="{log_id}.warband"'},
    )
