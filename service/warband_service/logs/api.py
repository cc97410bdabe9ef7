"""Reading any log: by the page, as a stream of server-sent events, as a file, and audited."""

import asyncio
from bisect import bisect_right
from collections.abc import AsyncGenerator
from contextlib import aclosing, suppress
from typing import Annotated, Any

from litestar import Controller, Response, get
from litestar.di import NamedDependency
from litestar.params import FromPath, HeaderParameter
from litestar.response import Stream
from msgspec import Struct

from warband_core.errors import WarbandError
from warband_core.log.report import AuditReport
from warband_service.hosting.host import Host
from warband_service.hosting.hosted import Access, ToldEntry
from warband_service.web.following import resume_after, told_entries
from warband_service.web.request import StrictRequest, whole_number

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
        request: StrictRequest,
        access: NamedDependency[Access[Any]],
        after: After = -1,
        resumed: LastEventId = "",
    ) -> Stream:
        """One server-sent event for each entry, with `id` = `seq`; Last-Event-ID resumes it."""
        host.streams.check_room(access.hosted)
        restores_seen = None
        if resumed:
            after = int(resumed)
            restores_seen = len(resumed) - len(str(after))
        frames = _stream(request, access, resume_after(access.hosted, after, restores_seen))
        return Stream(frames, headers={"x-accel-buffering": "no"})

    @get("/export", operation_id="export_{kind}", media_type="application/zip")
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


async def _stream(request: StrictRequest, access: Access[Any], after: int) -> AsyncGenerator[str]:
    restores = access.hosted.restores
    yield "retry: 1000\n\n"
    with suppress(WarbandError):  # Such as a replaced token. Connecting again gives the reason.
        async with aclosing(told_entries(request, access, after)) as runs:
            async for run in runs:
                # A leading zero for each restore so far tells an entry from a lost one like it.
                frames = (
                    f"id: {'0' * bisect_right(restores, seq)}{seq}\ndata: {entry}\n\n"
                    for seq, entry in run.items()
                )
                yield "".join(frames) or ": still here\n\n"
