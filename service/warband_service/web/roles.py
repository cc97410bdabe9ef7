"""Which seats or offices a browser holds in a game or a tournament, and which it is using."""

from typing import NamedTuple

from warband_core.game.setup import is_staff
from warband_core.tournament.setup import ORGANISER
from warband_service.hosting.games import Visit
from warband_service.hosting.tables import seat_in
from warband_service.hosting.tournaments import Attendance
from warband_service.web.cookies import Jar
from warband_service.web.page_call import PageCall


class GameRoles(NamedTuple):
    visit: Visit
    roles: list[str]
    """All that the browser could act as."""
    lost: bool
    """Whether it was playing with a token that has been replaced since."""


class TournamentRoles(NamedTuple):
    attendance: Attendance
    roles: list[str]
    lost: bool


def jar_of(visit: Visit) -> Jar:
    parent = visit.hosted.parent
    return Jar.of_tournament(parent.id) if parent else Jar.of_game(visit.hosted.id)


async def game_roles(call: PageCall, strictly: bool = False) -> GameRoles:
    visit = await call.host.games.visit(call.path("id"), None)
    hosted, game, jar = visit.hosted, visit.game, jar_of(visit)
    playing = [held for held in call.valid(jar, hosted.parent or hosted) if not held.invited]
    named = ((seat_in(game, h.holder) if hosted.parent else h.holder, h.token) for h in playing)
    roles = {role: token for role, token in named if role}
    order = sorted(roles, key=lambda role: (role not in game.setup.seats, role))
    viewer = call.choose(roles, strictly, next(iter(order), None))
    lost = not playing and any(not held.invited for held in call.held(jar))
    return GameRoles(Visit(hosted, viewer), order, lost)


async def tournament_roles(call: PageCall, strictly: bool = False) -> TournamentRoles:
    hosted = await call.host.tournaments.get(call.path("id"))
    jar = Jar.of_tournament(hosted.id)
    roles = {held.holder: held.token for held in call.valid(jar, hosted)}
    order = sorted(roles, key=lambda role: (role != ORGANISER, not is_staff(role), role))
    viewer = call.choose(roles, strictly, next(iter(order), None))
    return TournamentRoles(Attendance(hosted, viewer), order, not roles and bool(call.held(jar)))
