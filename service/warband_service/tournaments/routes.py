"""A tournament's controllers. `API` and `PAGES` stand under its id, and `CREATION_*` beside it."""

from litestar.types import ControllerRouterHandler

from warband_service.tournaments.desk.pages import FrontPages
from warband_service.tournaments.exports.api import ExportsApi
from warband_service.tournaments.league.api import LeagueApi
from warband_service.tournaments.league.pages import LeaguePages
from warband_service.tournaments.league.schedule import ScheduleApi
from warband_service.tournaments.lists.api import ListsApi
from warband_service.tournaments.players.api import PlayersApi
from warband_service.tournaments.players.importing import ImportApi
from warband_service.tournaments.players.pages import PlayersPages
from warband_service.tournaments.printing.pages import PrintPages
from warband_service.tournaments.results.api import ResultsApi
from warband_service.tournaments.results.pages import ResultsPages
from warband_service.tournaments.rounds.api import RoundsApi
from warband_service.tournaments.rounds.pages import RoundsPages
from warband_service.tournaments.scores.api import ScoresApi
from warband_service.tournaments.scores.pages import ScoresPages
from warband_service.tournaments.setup.api import NewTournamentApi, SetupApi
from warband_service.tournaments.setup.pages import NewTournamentPages, SetupPages
from warband_service.tournaments.socket import TournamentSocket
from warband_service.tournaments.standings.api import StandingsApi
from warband_service.tournaments.standings.pages import StandingsPages
from warband_service.tournaments.teams.api import TeamsApi
from warband_service.tournaments.teams.pages import TeamsPages

CREATION_API: list[ControllerRouterHandler] = [NewTournamentApi]
CREATION_PAGES: list[ControllerRouterHandler] = [NewTournamentPages]
API: list[ControllerRouterHandler] = [
    SetupApi, PlayersApi, ImportApi, ListsApi, RoundsApi, ResultsApi, StandingsApi, TeamsApi,
    LeagueApi, ScheduleApi, ScoresApi, ExportsApi, TournamentSocket,
]  # fmt: skip
PAGES: list[ControllerRouterHandler] = [
    FrontPages, SetupPages, PlayersPages, RoundsPages, ResultsPages, StandingsPages, PrintPages,
    TeamsPages, LeaguePages, ScoresPages,
]  # fmt: skip
