"""A game's controllers. `API` and `PAGES` stand under a game's id, and `CREATION_*` beside it."""

from litestar.types import ControllerRouterHandler

from warband_service.games.clocks.api import ClocksApi
from warband_service.games.creation.api import ForkApi, NewGameApi
from warband_service.games.creation.pages import ForkPages, NewGamePages
from warband_service.games.play.api import PlayApi
from warband_service.games.play.pages import PlayPages
from warband_service.games.play.socket import GameSocket
from warband_service.games.play.turns import TurnsPages
from warband_service.games.rematch.pages import RematchPages
from warband_service.games.report.api import ReportApi
from warband_service.games.review.api import ReviewApi
from warband_service.games.review.pages import ReviewPages
from warband_service.games.rulings.api import RulingsApi
from warband_service.games.seats.api import SeatsApi
from warband_service.games.seats.pages import SeatsPages
from warband_service.games.story.api import StoryApi

CREATION_API: list[ControllerRouterHandler] = [NewGameApi]
CREATION_PAGES: list[ControllerRouterHandler] = [NewGamePages, TurnsPages]
API: list[ControllerRouterHandler] = [
    PlayApi,
    GameSocket,
    StoryApi,
    RulingsApi,
    ClocksApi,
    ForkApi,
    SeatsApi,
    ReportApi,
    ReviewApi,
]
PAGES: list[ControllerRouterHandler] = [PlayPages, ForkPages, RematchPages, ReviewPages, SeatsPages]
