"""The pages of any log: taking up a link to it, and its audit for somebody who is no programmer."""

import asyncio
import contextlib
from collections.abc import Sequence
from typing import Annotated, Any

from litestar import Controller, Response, get, post
from litestar.di import NamedDependency
from litestar.params import FromPath, JSONBody
from msgspec import Meta

from warband_core.errors import DamagedLog
from warband_core.game.actions import Nonce
from warband_core.tournament.setup import ORGANISER
from warband_service.hosting.host import Host
from warband_service.hosting.hosted import Access, Hosted
from warband_service.hosting.kinds.game import HostedGame
from warband_service.hosting.kinds.imported import ImportedTournament
from warband_service.hosting.kinds.tournament import HostedTournament
from warband_service.hosting.tokens import BadToken
from warband_service.logs.concerns import changes_in, notes_about
from warband_service.web.authentication import Roles
from warband_service.web.cookies import Held, Wallet
from warband_service.web.dependencies import Submit, log_of
from warband_service.web.pages import Page, go_to, part, path_of
from warband_service.web.request import StrictRequest
from warband_service.web.schemas import Body

_USED = "This link has been used or replaced. Ask whoever runs the game or event for a new one."


class JoinBody(Body):
    token: str
    take: bool = False
    """Otherwise it only asks whose link this is."""
    holder: str | None = None
    """Whose it was said to be. If the answer to taking it is lost, the spent token cannot tell."""
    nonce: Nonce = ""


class ReceiptsBody(Body):
    receipts: Annotated[list[str], Meta(max_length=4000)]


class JoinPages(Controller):
    path = "/join"

    @get()
    async def join_page(self, access: NamedDependency[Access[Any]]) -> Page:
        """Opening a link changes nothing, since chat apps fetch links to preview them."""
        hosted = access.hosted
        clock = hosted.subject.setup.clock if isinstance(hosted, HostedGame) else None
        return Page("join", title=hosted.title, base=path_of(hosted), clock=clock)

    @post(status_code=200, for_guests=True)
    async def join(
        self,
        data: JSONBody[JoinBody],
        access: NamedDependency[Access[Any]],
        request: StrictRequest,
        submit: NamedDependency[Submit],
        wallet: NamedDependency[Wallet],
    ) -> Response[Any]:
        """Taking the seat replaces its token, so that the link's sender cannot look in later."""
        hosted, submit.token = access.hosted, data.token
        if not data.take and _is_reopened(hosted, data.token, request.user):
            return Response({"go": path_of(hosted)})
        if not data.token:
            raise BadToken("This link is cut short. Open all of it, with the part after the #.")
        try:
            holder = (data.take and data.holder) or hosted.viewer(data.token) or ""
            if not data.take:
                return Response({"holder": holder, "name": hosted.named(f"{{{holder}}}")})
            appended = await submit(hosted.replace_token(holder), nonce=data.nonce)
        except BadToken:
            raise BadToken(_USED) from None
        role = f"?as={holder}" if isinstance(hosted, HostedTournament) else ""
        cookies = wallet.adding(hosted, [Held(holder, appended.tokens[holder])])
        return go_to(path_of(hosted) + role, appended.receipt, cookies)


def _is_reopened(hosted: Hosted[Any], token: str, roles: Roles) -> bool:
    """Whether a link can only be the one by which this browser already has its place.

    An organiser, who never needed one, is told that somebody's link has been used.
    """
    if hosted.issuer.holder(token):
        return token in roles.tokens.values()
    return bool(roles.tokens) and ORGANISER not in roles.tokens


class AuditPages(Controller):
    path = "/audit"

    @get()
    async def audit_page(
        self, host: NamedDependency[Host], request: StrictRequest, id: FromPath[str]
    ) -> Page:
        return Page("audit", **await _audited(host, request, id, ()))

    @post(status_code=200)
    async def audit_with_receipts(
        self,
        data: JSONBody[ReceiptsBody],
        host: NamedDependency[Host],
        request: StrictRequest,
        id: FromPath[str],
    ) -> dict[str, str]:
        return await part(request, "report", **await _audited(host, request, id, data.receipts))


async def _audited(
    host: Host, request: StrictRequest, log_id: str, receipts: Sequence[str]
) -> dict[str, Any]:
    """What the audit page and its report are drawn from."""
    kind, hosted, role = request.route_handler.opt["kind"], None, None
    with contextlib.suppress(DamagedLog):  # That is when an audit is most wanted.
        hosted = await log_of(request)
        role = hosted.viewer(request.auth)
    auditing = host.auditor.audit(kind, log_id, request.auth, receipts)
    report = await request.unless_abandoned(auditing)
    team = hosted.subject.state.team_of(role) if isinstance(hosted, HostedTournament) else None
    return {
        "report": report,
        "changes": changes_in(report),
        "mine": await asyncio.to_thread(notes_about, role, hosted, report),
        "role": role,
        "team": team,
        "base": f"/{kind}s/{log_id}",
        "title": hosted.title if hosted else f"this {kind}",
        "imported": hosted and hosted.label.imported,
        "id_here": hosted.id_here if isinstance(hosted, ImportedTournament) else str,
    }
