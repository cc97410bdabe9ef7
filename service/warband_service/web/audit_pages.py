"""The audit, for somebody who is no programmer: of a hosted log, or of a file that they bring."""

import asyncio
import contextlib
from typing import Annotated

from litestar import Response
from msgspec import Meta

from warband_core.errors import DamagedLog
from warband_core.log.evidence import read_evidence
from warband_core.log.report import AuditReport
from warband_core.verify import verify
from warband_service.api.shapes import Body
from warband_service.hosting.evidence import audit_of
from warband_service.web.page_call import PageCall, answer
from warband_service.web.rendering import page, rendered
from warband_service.web.roles import game_roles, tournament_roles
from warband_service.web.routing import Pages

pages = Pages()

_MOST_UNPACKED = 256 * 2**20


class Kept(Body):
    receipts: Annotated[list[str], Meta(max_length=4000)]


@pages.add("GET", "/games/{id}/audit")
async def game_audit(call: PageCall) -> Response[str]:
    title, role, base = "this game", None, f"/games/{call.path('id')}"
    with contextlib.suppress(DamagedLog):  # That is when an audit is most wanted.
        visit = (await game_roles(call)).visit
        title, role = visit.story().named("{a} v {b}"), visit.viewer
    report = await call.host.games.audit(call.path("id"), call.token)
    return await page("audit", report=report, title=title, base=base, role=role)


@pages.add("GET", "/tournaments/{id}/audit")
async def tournament_audit(call: PageCall) -> Response[str]:
    hosted, viewer = (await tournament_roles(call)).attendance
    report = await call.host.tournaments.audit(hosted.id, call.token)
    title, base = hosted.subject.name, f"/tournaments/{hosted.id}"
    return await page("audit", report=report, title=title, base=base, role=viewer)


@pages.add("POST", "/games/{id}/audit")
async def game_audit_with_receipts(call: PageCall) -> Response[bytes]:
    with contextlib.suppress(DamagedLog):
        await game_roles(call)
    archive, kept = await call.host.games.export(call.path("id"), call.token), await call.body(Kept)
    report = await audit_of(archive, call.host.settings.catalogue, kept.receipts)
    return _told(report, f"/games/{call.path('id')}")


@pages.add("POST", "/tournaments/{id}/audit")
async def tournament_audit_with_receipts(call: PageCall) -> Response[bytes]:
    await tournament_roles(call)
    archive = await call.host.tournaments.export(call.path("id"), call.token)
    kept = await call.body(Kept)
    report = await audit_of(archive, call.host.settings.catalogue, kept.receipts)
    return _told(report, f"/tournaments/{call.path('id')}")


@pages.add("GET", "/check")
async def check_page(call: PageCall) -> Response[str]:
    return await page("check", needs_key=call.host.settings.host_key is not None)


@pages.add("POST", "/check")
async def check_file(call: PageCall) -> Response[bytes]:
    """Audit anybody's archive or evidence, and keep nothing of it."""
    call.require_host_key()
    data = await call.file()

    def check() -> AuditReport:
        evidence = read_evidence(data, _MOST_UNPACKED)
        return verify(
            evidence.archive, call.host.settings.catalogue, evidence.key, evidence.receipts
        )

    return _told(await asyncio.to_thread(check))


def _told(report: AuditReport, base: str | None = None) -> Response[bytes]:
    return answer({"html": rendered("parts/report", report=report, base=base).content})
