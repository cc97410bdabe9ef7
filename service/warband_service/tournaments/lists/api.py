"""Routes that hand in, show and open army lists."""

from typing import Annotated, Any

from litestar import Controller, get, post, put
from litestar.di import NamedDependency
from litestar.params import FromPath, QueryParameter, RawBody
from msgspec import Struct

from warband_core.tournament.actions import OpenLists
from warband_core.tournament.commands.players import HandInList
from warband_service.hosting.host import Host
from warband_service.hosting.hosted import Access
from warband_service.hosting.kinds.tournament import HostedTournament
from warband_service.sheets.army_lists import read_army_list
from warband_service.tournaments.lists.views import list_in_sight
from warband_service.web.dependencies import Submit
from warband_service.web.guards import staff_only
from warband_service.web.request import MOST_FILE_BYTES
from warband_service.web.schemas import Receipted, receipted

Reason = Annotated[
    str | None,
    QueryParameter(description="Why staff change a list after the deadline, or once it is open."),
]


class Revision(Struct):
    revision: int
    open: bool
    actions: Any
    """What musters it; null while it is sealed to the caller."""


class ArmyList(Struct):
    player: str
    revisions: list[Revision]
    """The last one is in force."""


class ListsApi(Controller):
    @get("/players/{player:str}/list")
    async def get_list(
        self, player: FromPath[str], access: NamedDependency[Access[HostedTournament]]
    ) -> ArmyList:
        """Every revision of a player's army list, as far as the caller may see them."""
        t, viewer = access.hosted.subject, access.viewer
        revisions = [
            Revision(number, seal.sealed in t.state.opened_lists, list_in_sight(t, viewer, seal))
            for number, seal in enumerate(t.state.player(player).lists, 1)
        ]
        return ArmyList(player, revisions)

    @put(
        "/players/{player:str}/list",
        guards=[staff_only("hand in a list")],
        request_max_body_size=MOST_FILE_BYTES,
    )
    async def submit_list(
        self,
        player: FromPath[str],
        body: RawBody,
        host: NamedDependency[Host],
        submit: NamedDependency[Submit],
        reason: Reason = None,
    ) -> Receipted:
        """Hand in an army list as JSON, TOML, CSV or XLSX. The rules check it, and it is sealed."""
        army_list = await host.sheet_workers.read(read_army_list, body)
        return receipted(await submit(HandInList(player, army_list), reason))

    @post("/lists/open", status_code=200)
    async def open_lists(self, submit: NamedDependency[Submit]) -> Receipted:
        """Show everybody each player's list in force. Earlier revisions stay sealed."""
        return receipted(await submit(OpenLists()))
