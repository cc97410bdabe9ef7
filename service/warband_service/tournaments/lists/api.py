"""Routes that hand in, show and open army lists."""

import asyncio
from typing import Annotated, Any

from litestar import Controller, get, post, put
from litestar.di import NamedDependency
from litestar.params import FromPath, QueryParameter, RawBody
from msgspec import Struct

from warband_core.decoding import free_text
from warband_core.errors import WarbandError
from warband_core.log.entry import Notary
from warband_core.rules.interface.faces import Face
from warband_core.tournament.actions import OpenLists
from warband_core.tournament.commands.drafting import Drafting
from warband_core.tournament.commands.lists import HandInList, preview_list
from warband_core.tournament.setup import GUEST
from warband_service.hosting.host import Host
from warband_service.hosting.hosted import Access
from warband_service.hosting.keyring import notary_for
from warband_service.hosting.kinds.tournament import HostedTournament
from warband_service.sheets.army_lists import read_army_list, read_list_text
from warband_service.tournaments.lists import views
from warband_service.web.dependencies import Submit
from warband_service.web.guards import staff_only
from warband_service.web.request import MOST_FILE_BYTES
from warband_service.web.schemas import Receipted, receipted

Check = Annotated[bool, QueryParameter(description="Seal nothing, and give the `preview`.")]
Reason = Annotated[
    str | None,
    QueryParameter(description="Why staff change a list after the deadline, or once it is open."),
]


class Revision(Struct):
    revision: int
    open: bool
    actions: Any
    """What musters it; null while it is sealed to the caller."""
    face: Face | None
    """The same by its names: its totals as `numbers`, and its entries as `parts`."""
    text: str | None
    """In place of both, for a list that was taken as plain text."""


class ArmyList(Struct):
    player: str
    revisions: list[Revision]
    """The last one is in force."""


class ListPreview(Struct):
    """What would be sealed, as in a revision."""

    actions: Any
    face: Face | None
    text: str | None
    remarks: list[str]
    """What was passed over or taken for granted."""


class HandedIn(Receipted, omit_defaults=True):
    preview: ListPreview | None = None


class ListsApi(Controller):
    @get("/players/{player:str}/list")
    async def get_list(
        self,
        player: FromPath[str],
        access: NamedDependency[Access[HostedTournament]],
        host: NamedDependency[Host],
    ) -> ArmyList:
        """Every revision of a player's army list, as far as the caller may see them."""
        t, notary = access.hosted.subject, notary_for(host.keyring.current)
        lists = t.state.player(player).lists
        seen = [views.Revision(t, access.viewer, sealed, notary) for sealed in lists]
        described = (Revision(n, r.open, r.actions, r.face, r.text) for n, r in enumerate(seen, 1))
        return ArmyList(player, await asyncio.to_thread(lambda: list(described)))

    @put(
        "/players/{player:str}/list",
        guards=[staff_only("hand in a list")],
        request_max_body_size=MOST_FILE_BYTES,
    )
    async def submit_list(
        self,
        player: FromPath[str],
        body: RawBody,
        access: NamedDependency[Access[HostedTournament]],
        host: NamedDependency[Host],
        submit: NamedDependency[Submit],
        reason: Reason = None,
        check: Check = False,
    ) -> HandedIn:
        """Hand in an army list, typed or as a file. Any rules check it, and it is sealed."""
        hosted = access.hosted
        if hosted.subject.state.settings.text_lists:
            command = HandInList(player, await host.sheet_workers.read(read_list_text, body))
        else:
            command = HandInList(player, *await host.sheet_workers.read(read_army_list, body))
        if check:
            notary = notary_for(host.keyring.current)
            preview = await asyncio.to_thread(_preview, access, command, notary, reason)
            return HandedIn(hosted.subject.seq, hosted.checkpoint, preview)
        appended = await submit(command, reason)
        return HandedIn(appended.seq, appended.receipt)

    @post("/lists/open", status_code=200)
    async def open_lists(self, submit: NamedDependency[Submit]) -> Receipted:
        """Show everybody each player's list in force. Earlier revisions stay sealed."""
        return receipted(await submit(OpenLists()))


def _preview(
    access: Access[HostedTournament], command: HandInList, notary: Notary, reason: str | None
) -> ListPreview:
    t = access.hosted.subject
    try:
        drafting = Drafting(t, notary, access.viewer or GUEST, free_text(reason, "reason"), {})
        read = preview_list(drafting, command)
    except WarbandError as refusal:
        access.hosted.explain(refusal)
        raise
    if isinstance(read, str):
        return ListPreview([], None, read, [])
    face = views.face_of(t, read.actions, notary)
    return ListPreview(read.actions, face, None, [*read.remarks])
