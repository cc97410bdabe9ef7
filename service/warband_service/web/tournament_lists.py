"""Army lists, as a tournament's pages show and build them."""

import asyncio
from typing import Any
from weakref import WeakKeyDictionary

from warband_core.errors import WarbandError
from warband_core.log.entry import Notary
from warband_core.tournament.games import list_offer
from warband_core.tournament.tournament import Tournament
from warband_service.api.tournament_views import list_in_sight
from warband_service.web.page_call import PageCall
from warband_service.web.tournament_event import TournamentPage, parsed

# A tournament's rules never change, and every player's page is drawn again at each entry.
_BUILDERS: WeakKeyDictionary[Tournament, Any] = WeakKeyDictionary()


async def list_builder(call: PageCall, event: TournamentPage) -> Any:
    """The action and inputs of the form in which a list is built, if the rules have one."""
    tournament = event.tournament
    if not event.settings.lists:
        return None
    if tournament not in _BUILDERS:
        notary = call.host.ledger.notary()
        _BUILDERS[tournament] = await asyncio.to_thread(_builder, tournament, notary)
    return _BUILDERS[tournament]


def _builder(tournament: Tournament, notary: Notary) -> Any:
    try:
        offer = list_offer(tournament, notary)
    except WarbandError:  # A missing or failing plugin must not cost a player their page.
        return None
    return offer and parsed({"action": offer.action, "inputs": offer.inputs})


def revisions(event: TournamentPage, player: str) -> list[Any]:
    """Each revision of a list as plain data, or None where it is sealed to this visitor."""
    lists = event.state.player(player).lists
    return [parsed(list_in_sight(event.attendance, sealed)) for sealed in lists]


def count_lists(event: TournamentPage) -> dict[str, int]:
    players = event.state.players.values()
    opened = [p.lists[-1].sealed in event.state.opened_lists for p in players if p.lists]
    missing = sum(p.status == "active" and not p.lists for p in players)
    return {"open": sum(opened), "sealed": opened.count(False), "missing": missing}
