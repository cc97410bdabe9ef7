"""A player as the routes and pages show them."""

from msgspec import Struct

from warband_core.tournament.parts import Status
from warband_core.tournament.state import State
from warband_core.tournament.tournament import Tournament


class PlayerView(Struct):
    player: str
    name: str
    club: str | None
    faction: str | None
    status: Status
    checked_in: bool
    pinned_table: int | None
    has_list: bool
    list_open: bool
    erased: bool


def player_view(t: Tournament, name: str) -> PlayerView:
    player, text = t.state.player(name), t.log.text
    return PlayerView(
        player=name,
        name=t.name_of(name) or name,
        club=text(player.person.club),
        faction=text(player.person.faction),
        status=player.status,
        checked_in=player.checked_in,
        pinned_table=player.pinned,
        has_list=bool(player.lists),
        list_open=bool(player.lists) and player.lists[-1].sealed in t.state.opened_lists,
        erased=text(player.person.name) is None,
    )


def absent(state: State) -> list[str]:
    """Those who have yet to check in."""
    players = state.players.items() if state.settings.check_in else ()
    return [name for name, each in players if each.status == "active" and not each.checked_in]


def listless(state: State) -> list[str]:
    """Those who have yet to hand in a list."""
    players = state.players.items() if state.settings.lists else ()
    return [name for name, each in players if each.status == "active" and not each.lists]


def count_lists(state: State) -> dict[str, int]:
    in_force = [each.lists[-1].sealed for each in state.players.values() if each.lists]
    opened = sum(sealed in state.opened_lists for sealed in in_force)
    return {"open": opened, "sealed": len(in_force) - opened, "missing": len(listless(state))}
