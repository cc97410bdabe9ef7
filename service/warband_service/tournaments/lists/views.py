"""Army lists, as a tournament's routes and pages show and build them."""

import asyncio
from collections.abc import Sequence
from functools import cached_property
from typing import Any
from weakref import WeakKeyDictionary

from warband_core.errors import WarbandError
from warband_core.game.state.game import Game
from warband_core.game.words import all_words, as_written, has_placeholders
from warband_core.log.entry import Notary
from warband_core.log.sealing import Sealed
from warband_core.rules.interface.faces import Face
from warband_core.tournament.games import actions_in, trial_game
from warband_core.tournament.lists import list_face, list_offer
from warband_core.tournament.tournament import Tournament
from warband_service.hosting.keyring import notary_for
from warband_service.tournaments.page import TournamentPage, parsed

# A tournament's rules never change, and every player's page is drawn again at each entry.
_BUILDERS: WeakKeyDictionary[Tournament, Any] = WeakKeyDictionary()
_UNBEGUN: WeakKeyDictionary[Tournament, Game] = WeakKeyDictionary()


class Revision:
    """One revision of a list, as far as one viewer may see it."""

    def __init__(self, t: Tournament, viewer: str | None, sealed: Sealed, notary: Notary) -> None:
        self._tournament, self._notary = t, notary
        opening, is_text = t.log.openings.get(sealed.sealed), sealed.sealed in t.state.text_lists
        self.open = sealed.sealed in t.state.opened_lists
        self.erased = is_text and opening is None
        self.in_sight = opening is not None and t.state.shows(viewer, opening)
        self.text = t.log.text(sealed) if self.in_sight and is_text else None
        self.actions: Sequence[Any] | None = actions_in(t, sealed) if self.in_sight else None
        if has_placeholders(self.actions):
            self.actions = as_written(self.actions, all_words(t.log))

    @cached_property
    def face(self) -> Face | None:
        """Asks the plugins, so it is read in a thread, as pages are drawn."""
        if self.actions is None or self.text is not None:
            return None
        return face_of(self._tournament, self.actions, self._notary)

    @property
    def plain_actions(self) -> Any:
        return parsed(self.actions)


def face_of(t: Tournament, actions: Sequence[object], notary: Notary) -> Face:
    try:
        if t not in _UNBEGUN:
            _UNBEGUN[t] = trial_game(t, notary)
        return list_face(t, _UNBEGUN[t], actions)
    except WarbandError:  # A missing or failing plugin must not hide a list.
        return list_face(t, None, actions)


def revisions(page: TournamentPage, player: str) -> list[Revision]:
    notary, lists = notary_for(page.host.keyring.current), page.state.player(player).lists
    return [Revision(page.tournament, page.you, sealed, notary) for sealed in lists]


async def list_builder(page: TournamentPage) -> Any:
    """The action and inputs of the form in which a list is built, if the rules have one."""
    tournament = page.tournament
    if not page.settings.lists or page.settings.text_lists:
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
