"""The route of a game's battle report."""

import asyncio

from litestar import Controller, MediaType, Response, get
from litestar.di import NamedDependency

from warband_service.games.report.document import policy, report_of_stored
from warband_service.hosting.host import Host
from warband_service.hosting.hosted import Access
from warband_service.hosting.kinds.game import HostedGame
from warband_service.web.request import StrictRequest


class ReportApi(Controller):
    @get("/report.html", media_type=MediaType.HTML)
    async def get_report(
        self,
        host: NamedDependency[Host],
        access: NamedDependency[Access[HostedGame]],
        request: StrictRequest,
    ) -> Response[str]:
        """The battle report: one file that needs no network, with what the caller may see."""
        hosted = access.hosted
        stored = await host.cache.stored(hosted.id, hosted.kind)
        names = await asyncio.to_thread(_names_in_tournament, hosted)
        # Never kept, so that erased words are gone from the very next one.
        making = host.archive_workers.run(report_of_stored, stored, names, access.viewer)
        headers = {
            "content-security-policy": f"{policy()}; frame-ancestors 'none'",
            "content-disposition": f'inline; filename="battle-{hosted.id[:8]}.html"',
        }
        return Response(await request.unless_abandoned(making), headers=headers)


def _names_in_tournament(hosted: HostedGame) -> dict[str, str | None]:
    game, place = hosted.subject, hosted.subject.setup.table
    if not (hosted.parent and place):
        return {}
    people = {*place.players.values(), *(entry.by for entry in game.entries)}
    return {each: hosted.parent.subject.name_of(each) for each in people}
