"""Routes that create a tournament and run it as a whole."""

from typing import Annotated, Any

from msgspec import UNSET, Meta, UnsetType
from msgspec.structs import asdict, replace

from warband_core.game.setup import UndoPolicy
from warband_core.rules.interface.messages import Name
from warband_core.tournament import actions as a
from warband_core.tournament.referee.entries import Drafting
from warband_core.tournament.referee.roster import next_judge
from warband_core.tournament.setup import MOST_PLAYERS, Minutes, Scoring, Settings
from warband_core.tournament.start import NewTournament, known_system
from warband_service.api.call import Call
from warband_service.api.entering import Reasoned, enter, enter_plainly, join_link, reason_in
from warband_service.api.game_openings import Packs, RuleNames, packs_with
from warband_service.api.routing import Routes
from warband_service.api.shapes import Body, Created, NewToken, Receipted
from warband_service.hosting import desk
from warband_service.hosting.tournaments import Entered

routes = Routes("/v1/tournaments")


class NewTournamentBody(Settings, kw_only=True):
    name: str
    system: Name = "swiss"
    tiebreaks: Annotated[tuple[Name, ...], Meta(max_length=16)] = ("sos", "vp-difference", "vp")
    scoring: Scoring = Scoring()
    rules: RuleNames | None = None
    """With them each table gets a hosted game, unless `hosted` is false."""
    options: dict[str, dict[str, Any]] = {}
    packs: Packs = []
    undo: UndoPolicy = "consent"
    hosted: bool = True


class SettingsBody(Reasoned):
    """Only what is given changes."""

    rounds: int | UnsetType | None = UNSET
    registration: bool | UnsetType = UNSET
    cap: int | UnsetType | None = UNSET
    check_in: bool | UnsetType = UNSET
    lists: bool | UnsetType = UNSET
    list_deadline: str | UnsetType | None = UNSET
    round_minutes: Minutes | UnsetType = UNSET


class JudgeBody(Body):
    name: str


class CutBody(Reasoned):
    size: Annotated[int, Meta(ge=2, le=MOST_PLAYERS)]
    system: Name = "single-elimination"


class Appointed(NewToken):
    judge: str
    link: str


class Ordered(Receipted):
    players: list[str]
    """Best first."""


@routes.add("POST", "", status=201, body=NewTournamentBody)
async def create_tournament(call: Call) -> Created:
    """Open a tournament, and get the organiser's token."""
    call.require_host_key()
    body = await call.body(NewTournamentBody)
    settings = Settings(*(getattr(body, name) for name in Settings.__struct_fields__))
    new = NewTournament(
        name=body.name,
        system=body.system,
        tiebreaks=body.tiebreaks,
        scoring=body.scoring,
        settings=replace(settings, lists=body.lists or body.list_deadline is not None),
        rules=body.rules,
        options=body.options,
        packs=await packs_with(call, body.packs),
        undo=body.undo,
        hosted=body.hosted,
    )
    entered = await call.host.tournaments.create(call.caller, new)
    return Created(entered.hosted.id, entered.seq, entered.receipt, entered.tokens)


@routes.add("POST", "/{id}/settings", body=SettingsBody)
async def change_settings(call: Call) -> Receipted:
    """Change the number of rounds, registration, check-in, lists or the clock's length."""
    body = await call.body(SettingsBody)
    changes = {
        k: value for k, value in asdict(body).items() if value is not UNSET and k != "reason"
    }
    if changes.get("list_deadline"):
        changes.setdefault("lists", True)
    entered = await enter(
        call, lambda d: a.Configure(replace(d.tournament.state.settings, **changes)), body.reason
    )
    return Receipted(entered.seq, entered.receipt)


@routes.add("POST", "/{id}/judges", status=201, body=JudgeBody)
async def appoint_judge(call: Call) -> Appointed:
    """Give a judge a token of their own, so that the log names who ruled."""
    name = desk.personal((await call.body(JudgeBody)).name, "name")

    def make(drafting: Drafting) -> a.AddJudge:
        judge = next_judge(drafting.tournament.state)
        return a.AddJudge(judge, drafting.sealer.seal(f"judges/{judge}", name))

    entered = await enter(call, make)
    ((judge, token),) = entered.tokens.items()
    return Appointed(entered.seq, entered.receipt, token, judge, join_link(call, token))


@routes.add("POST", "/{id}/lists/open")
async def open_lists(call: Call) -> Receipted:
    """Show everybody each player's list in force. Earlier revisions stay sealed."""
    return await enter_plainly(call, a.OpenLists())


@routes.add("POST", "/{id}/cut", status=201, body=CutBody)
async def make_cut(call: Call) -> Ordered:
    """Seed a cut from the standings. Its rounds are then paired like any other."""
    body = await call.body(CutBody)
    action = a.MakeCut(body.size, known_system(call.host.settings.catalogue, body.system, cut=True))
    return _ordered(await enter(call, lambda _: action, body.reason, slow=True))


@routes.add("DELETE", "/{id}/cut", body=Reasoned)
async def take_back_cut(call: Call) -> Receipted:
    """Take back a cut that has no round."""
    return await enter_plainly(call, a.MakeCut(0, ""), await reason_in(call))


@routes.add("POST", "/{id}/finish", body=Reasoned)
async def finish_tournament(call: Call) -> Ordered:
    """Record the final order under the host's signature."""
    return _ordered(await enter(call, lambda _: a.Finish(True), await reason_in(call), slow=True))


@routes.add("DELETE", "/{id}/finish", body=Reasoned)
async def reopen_tournament(call: Call) -> Receipted:
    """Reopen a finished tournament, with a reason."""
    return await enter_plainly(call, a.Finish(False), await reason_in(call))


def _ordered(entered: Entered) -> Ordered:
    events = entered.hosted.subject.entries[entered.seq].events
    players = [p for event in events if isinstance(event, a.Ranked) for p in event.players]
    return Ordered(entered.seq, entered.receipt, players)
