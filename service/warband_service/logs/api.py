"""Reading any log: by the page, as a stream of server-sent events, as a file, and audited."""

import asyncio
from bisect import bisect_right
from collections.abc import AsyncGenerator
from contextlib import aclosing, suppress
from typing import Annotated, Any

import msgspec
from litestar import Controller, Response, get
from litestar.di import NamedDependency
from litestar.params import FromPath, HeaderParameter
from litestar.response import Stream
from msgspec import Struct

from warband_core.errors import WarbandError
from warband_core.log.report import AuditReport
from warband_service.hosting.host import Host
from warband_service.hosting.hosted import Access, Hosted, ToldEntry
from warband_service.web.request import StrictRequest, whole_number
from warband_service.web.schemas import ZIP

After = Annotated[int, whole_number(-1, "Start after this entry; by default, at entry 0.")]
Limit = Annotated[
    int, whole_number(1, "How many entries at most: 200 by default, and never over 1,000.")
]
LastEventId = Annotated[str, HeaderParameter(name="Last-Event-ID", pattern=r"^(-1|0*[0-9]{0,15})$")]


class LogPage(Struct):
    entries: list[ToldEntry]
    next: int | None
    """The `after` that gives the next page; null on the last one."""
    seq: int
    receipt: str


class LogApi(Controller):
    @get("/log", operation_id="get_{kind}_log")
    async def get_log(
        self, access: NamedDependency[Access[Any]], after: After = -1, limit: Limit = 200
    ) -> LogPage:
        """The log's entries, each with its sentences."""
        hosted = access.hosted
        seq, receipt = hosted.subject.seq, hosted.checkpoint
        last = min(seq, after + min(limit, 1000))
        entries = await asyncio.to_thread(hosted.tell, access.viewer, range(after + 1, last + 1))
        return LogPage(entries, last if last < seq else None, seq, receipt)

    @get("/stream", operation_id="stream_{kind}", media_type="text/event-stream")
    async def stream(
        self,
        host: NamedDependency[Host],
        access: NamedDependency[Access[Any]],
        after: After = -1,
        resumed: LastEventId = "",
    ) -> Stream:
        """One server-sent event for each entry, with `id` = `seq`; Last-Event-ID resumes it."""
        host.streams.check_room(access.hosted)
        frames = _stream(host, access, _resume_after(access.hosted, resumed, after))
        return Stream(frames, headers={"x-accel-buffering": "no"})

    @get("/export", operation_id="export_{kind}", media_type=ZIP)
    async def export(
        self, host: NamedDependency[Host], request: StrictRequest, id: FromPath[str]
    ) -> Response[bytes]:
        """The archive, with the openings that the caller may see; a tournament's has its games."""
        kind = request.route_handler.opt["kind"]
        archive = await request.unless_abandoned(host.auditor.export(kind, id, request.auth))
        attachment = {"content-disposition": f'attachment; filename="{id}.warband"'}
        return Response(archive, headers=attachment)

    @get("/audit", operation_id="audit_{kind}")
    async def audit(
        self, host: NamedDependency[Host], request: StrictRequest, id: FromPath[str]
    ) -> AuditReport:
        """Check the stored bytes and referee them again, as far as the caller may see."""
        kind = request.route_handler.opt["kind"]
        return await request.unless_abandoned(host.auditor.audit(kind, id, request.auth))


def _resume_after(hosted: Hosted[Any], last_id: str, after: int) -> int:
    """A listener who may have entries that a restore has lost goes back to that restore."""
    if last_id:
        after = int(last_id)
        unseen = hosted.restores[len(last_id) - len(str(after)) :]
        after = min([after, *(restore - 1 for restore in unseen)])
    return hosted.restores[-1] - 1 if hosted.restores and after > hosted.subject.seq else after


async def _stream(host: Host, access: Access[Any], after: int) -> AsyncGenerator[bytes]:
    hosted = access.hosted
    yield b"retry: 1000\n\n"
    with suppress(WarbandError):  # Such as a replaced token. Connecting again gives the reason.
        async with aclosing(host.streams.follow(hosted, after)) as runs:
            async for run in runs:
                yield _frames(hosted, hosted.viewer(access.token), run)


def _frames(hosted: Hosted[Any], viewer: str | None, run: range) -> bytes:
    """The latest entry is told once for all listeners who see the same."""
    if not run:
        return b": still here\n\n"
    key = (hosted.audience(viewer), run)
    frames: bytes | None = hosted.memo.get(key)
    if frames is None:
        frames = b"".join(_frame(hosted, entry) for entry in hosted.tell(viewer, run))
        if run.start == hosted.subject.seq:
            hosted.memo[key] = frames
    return frames


def _frame(hosted: Hosted[Any], entry: ToldEntry) -> bytes:
    entry.receipt = hosted.checkpoint
    # A leading zero for each restore so far tells this entry from a lost one of the same `seq`.
    zeros = b"0" * bisect_right(hosted.restores, entry.seq)
    return b"id: %s%d\ndata: %s\n\n" % (zeros, entry.seq, msgspec.json.encode(entry))
