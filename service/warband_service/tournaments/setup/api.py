"""Routes that create a tournament, and run it as a whole."""

import asyncio
from typing import Annotated, Any

from litestar import Controller, delete, get, post
from litestar.di import NamedDependency
from litestar.params import JSONBody
from msgspec import UNSET, Meta, UnsetType
from msgspec.structs import asdict

from warband_core.errors import Illegal
from warband_core.game.clock.terms import ClockTerms
from warband_core.game.setup import UndoPolicy
from warband_core.rules.interface.messages import Name
from warband_core.tournament import actions as a
from warband_core.tournament.commands.players import AppointJudge
from warband_core.tournament.commands.scores import NewCategory
from warband_core.tournament.commands.settings import ChangeSettings
from warband_core.tournament.commands.undo import UndoStep
from warband_core.tournament.commands.versions import AcceptChangedRules
from warband_core.tournament.setup import (
    MOST_CATEGORIES,
    MOST_ROUNDS,
    Minutes,
    MostGames,
    Scoring,
    Settings,
    Teaming,
)
from warband_core.tournament.start import NewTournament
from warband_service.games.creation.api import Packs, RuleNames, with_host_packs
from warband_service.hosting.host import Config, Host
from warband_service.hosting.hosted import Access
from warband_service.hosting.kinds.tournament import HostedTournament
from warband_service.tournaments.setup.views import TournamentView, tournament_view
from warband_service.tournaments.standings.views import Ordered, ordered
from warband_service.web.dependencies import Submit
from warband_service.web.guards import host_key_only
from warband_service.web.pages import join_link
from warband_service.web.schemas import Body, Created, NewToken, Reasoned, Receipted, receipted

Tiebreaks = Annotated[tuple[Name, ...], Meta(max_length=16)]
NewCategories = Annotated[tuple[NewCategory, ...], Meta(max_length=MOST_CATEGORIES)]


def _check_channel(notify: bool | UnsetType, config: Config) -> None:
    if notify and config.channel is None:
        detail = "This host has no channel for notifications. Its operator can add one: --notify."
        raise Illegal("notify", detail, "no-channel")


class NewTournamentBody(Settings, kw_only=True):
    name: str
    system: Name = "swiss"
    tiebreaks: Tiebreaks = ("sos", "vp-difference", "vp")
    scoring: Scoring = Scoring()
    rules: RuleNames | None = None
    """With them each table gets a hosted game, unless `hosted` is false."""
    options: dict[str, dict[str, Any]] = {}
    packs: Packs = []
    undo: UndoPolicy = "consent"
    hosted: bool = True
    teams: Teaming | None = None
    """With it, teams are paired in the place of players."""
    categories: NewCategories = ()
    """What staff score each player in, such as painting."""

    async def command(self, config: Config) -> NewTournament:
        _check_channel(self.notify, config)
        terms = asdict(self)
        terms["packs"] = await with_host_packs(self.packs, config)
        settings = Settings(*(terms.pop(name) for name in Settings.__struct_fields__))
        return NewTournament(settings=settings, **terms)


class SettingsBody(Reasoned):
    """Only what is given changes."""

    name: str | UnsetType = UNSET
    scoring: Scoring | UnsetType = UNSET
    """The whole of it, as for a new tournament."""
    tiebreaks: Tiebreaks | UnsetType = UNSET
    teams: Teaming | UnsetType = UNSET
    """The whole of it. `play` is fixed; on boards, `size` can change before any round."""
    categories: NewCategories | UnsetType = UNSET
    """All of them. One that is left out no longer counts."""
    rounds: int | UnsetType | None = UNSET
    registration: bool | UnsetType = UNSET
    cap: int | UnsetType | None = UNSET
    check_in: bool | UnsetType = UNSET
    lists: bool | UnsetType = UNSET
    text_lists: bool | UnsetType = UNSET
    list_deadline: str | UnsetType | None = UNSET
    round_minutes: Minutes | UnsetType = UNSET
    clock: ClockTerms | UnsetType | None = UNSET
    notify: bool | UnsetType = UNSET
    clubs_apart: Annotated[int, Meta(ge=0, le=MOST_ROUNDS)] | UnsetType | None = UNSET
    most_games: MostGames = UNSET
    most_against: MostGames = UNSET
    list_changes: bool | UnsetType = UNSET
    all_rounds_open: bool | UnsetType = UNSET

    def command(self, config: Config) -> ChangeSettings:
        _check_channel(self.notify, config)
        given = {k: v for k, v in asdict(self).items() if v is not UNSET and k != "reason"}
        terms = [given.pop(name, None) for name in ChangeSettings._fields[1:]]
        return ChangeSettings(given, *terms)


class UndoStepBody(Reasoned, kw_only=True):
    seq: int
    """The step that is meant: the `seq` of the tournament's `undo`."""


class JudgeBody(Body):
    name: str


class Appointed(NewToken):
    judge: str
    link: str


class NewTournamentApi(Controller):
    @post("/tournaments", guards=[host_key_only])
    async def create_tournament(
        self,
        data: JSONBody[NewTournamentBody],
        host: NamedDependency[Host],
        submit: NamedDependency[Submit],
    ) -> Created:
        """Open a tournament, and get the organiser's token."""
        hosted, seq, receipt, tokens, _ = await submit.new_log(await data.command(host.config))
        return Created(hosted.id, seq, receipt, tokens)


class SetupApi(Controller):
    @get()
    async def get_tournament(
        self, access: NamedDependency[Access[HostedTournament]]
    ) -> TournamentView:
        """The tournament's terms, and how far it has come."""
        return await asyncio.to_thread(tournament_view, access.hosted, access.viewer)

    @post("/settings", status_code=200)
    async def change_settings(
        self,
        data: JSONBody[SettingsBody],
        host: NamedDependency[Host],
        submit: NamedDependency[Submit],
    ) -> Receipted:
        """Change the name, scoring, tiebreaks, rounds, registration, check-in, lists or clock."""
        return receipted(await submit(data.command(host.config), data.reason))

    @post("/versions", status_code=200)
    async def accept_changed_rules(
        self, data: JSONBody[Reasoned], submit: NamedDependency[Submit]
    ) -> Receipted:
        """Accept the tournament's `rule_changes`, with a reason. The audit flags it."""
        return receipted(await submit(AcceptChangedRules(), data.reason))

    @post("/undo", status_code=200)
    async def undo_step(
        self, data: JSONBody[UndoStepBody], submit: NamedDependency[Submit]
    ) -> Receipted:
        """For staff: reverse your last step, with the correction that does so."""
        return receipted(await submit(UndoStep(data.seq), data.reason))

    @post("/judges")
    async def appoint_judge(
        self,
        data: JSONBody[JudgeBody],
        submit: NamedDependency[Submit],
        origin: NamedDependency[str],
    ) -> Appointed:
        """Give a judge a token of their own, so that the log names who ruled."""
        hosted, seq, receipt, tokens, _ = await submit(AppointJudge(data.name))
        ((judge, token),) = tokens.items()
        return Appointed(seq, receipt, token, judge, join_link(origin, hosted, token))

    @post("/finish", status_code=200)
    async def finish_tournament(
        self, data: JSONBody[Reasoned], submit: NamedDependency[Submit]
    ) -> Ordered:
        """Record the final order under the host's signature."""
        return ordered(await submit(a.Finish(True), data.reason))

    @delete("/finish", status_code=200)
    async def reopen_tournament(
        self, data: JSONBody[Reasoned], submit: NamedDependency[Submit]
    ) -> Receipted:
        """Reopen a finished tournament, with a reason."""
        return receipted(await submit(a.Finish(False), data.reason))
