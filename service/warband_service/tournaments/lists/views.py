"""Army lists, as a tournament's routes and pages show and build them."""

import asyncio
from typing import Any
from weakref import WeakKeyDictionary

from msgspec import Raw

from warband_core.errors import WarbandError
from warband_core.log.entry import Notary
from warband_core.log.sealing import Sealed
from warband_core.tournament.games import list_offer
from warband_core.tournament.state import State
from warband_core.tournament.tournament import Tournament
from warband_service.hosting.keyring import notary_for
from warband_service.tournaments.page import TournamentPage, parsed

# A tournament's rules never change, and every player's page is drawn again at each entry.
_BUILDERS: WeakKeyDictionary[Tournament, Any] = WeakKeyDictionary()


def list_in_sight(t: Tournament, viewer: str | None, sealed: Sealed) -> Any:
    """The actions of one revision of a list; None while it is sealed to this viewer."""
    opening = t.log.openings.get(sealed.sealed)
    return Raw(opening.value) if opening and t.state.shows(viewer, opening) else None


def revisions(page: TournamentPage, player: str) -> list[Any]:
    """Each revision of a list as plain data, or None where it is sealed to this visitor."""
    lists = page.state.player(player).lists
    return [parsed(list_in_sight(page.tournament, page.you, sealed)) for sealed in lists]


def count_lists(state: State) -> dict[str, int]:
    players = state.players.values()
    opened = [p.lists[-1].sealed in state.opened_lists for p in players if p.lists]
    missing = sum(p.status == "active" and not p.lists for p in players)
    return {"open": sum(opened), "sealed": opened.count(False), "missing": missing}


async def list_builder(page: TournamentPage) -> Any:
    """The action and inputs of the form in which a list is built, if the rules have one."""
    tournament = page.tournament
    if not page.settings.lists:
        return None
    if tournament not in _BUILDERS:
        notary = notary_for(page.host.keyring.current)
        _BUILDERS[tournament] = await asyncio.to_thread(_builder, tournament, notary)
    return _BUILDERS[tournament]


def _builder(tournament: Tournament, notary: Notary) -> Any:
    try:
        offer = list_offer(tournament, notary)
    except WarbandError:  # A missing or failing plugin must not cost a player their page.
        return None
    return offer and parsed({"action": offer.action, "inputs": offer.inputs})
