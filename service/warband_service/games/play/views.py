"""A game as the routes show it to one viewer."""

from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from warband_core.errors import PluginFailed
from warband_core.game.actions import Accept, EndingProposed, RequestKind
from warband_core.game.audit.rule_changes import RuleChange
from warband_core.game.referee.offers import offers_and_hand, waiting_for
from warband_core.game.setup import Parent, TablePlace, UndoPolicy
from warband_core.game.state.game import Game
from warband_core.game.story import Story
from warband_core.game.words import (
    OwnWords,
    own_words_of,
    schema_without_words,
    without_fields_for_words,
)
from warband_core.rules.interface.answers import InHand, Offer, Step, illegal
from warband_core.rules.interface.events import Result
from warband_core.rules.interface.faces import Face
from warband_core.rules.interface.inputs import Input
from warband_core.rules.interface.messages import Side, side_of
from warband_service.games.clocks.views import GameClock, clock_view
from warband_service.hosting.kinds.game import HostedGame
from warband_service.web.json_schema import schema_of


class Rules(Struct):
    name: str
    version: int


class Seated(Struct):
    seat: str
    side: Side
    name: str
    bot: str | None


class OpenRequest(Struct):
    """An undo or an ending that waits for the other side."""

    seq: int
    kind: RequestKind
    by: str
    to: int | None
    result: Result | None


class GameView(Struct):
    id: str
    seq: int
    rules: list[Rules]
    stage: str
    waiting_for: list[str]
    result: Result | None
    state: dict[str, Any]
    seats: list[Seated]
    you: str | None
    options: dict[str, Any]
    undo: UndoPolicy
    judge: bool
    requests: list[OpenRequest]
    parent: Parent | None
    table: TablePlace | None
    imported: bool
    """Whether this is another host's log, signed by `key` and read-only here."""
    key: str
    unavailable: str | None
    """Why `state` is empty or play cannot go on: a plugin is missing or failing."""
    rule_change: RuleChange | None
    """Set if a plugin was changed under this game, with no new rules version."""
    clock: GameClock | None


class ShownOffer(Struct, omit_defaults=True):
    label: str
    action: Any
    form: dict[str, Any] | None = None
    """For an open-ended action, its JSON Schema; `action` is then only a suggestion."""
    steps: tuple[Step, ...] = ()
    inputs: tuple[Input, ...] = ()
    detail: str = ""
    face: Face | None = None
    opens_form: bool = False
    group: str = ""
    own_words: tuple[OwnWords, ...] = ()
    """The action's fields in which the player may put words of their own."""


class ShownInHand(Struct, omit_defaults=True):
    """A choice that keeps its place on a page. Where no offer has its steps, `detail` says why."""

    steps: tuple[Step, ...]
    rule: str = ""
    detail: str = ""


class Offers(Struct):
    seq: int
    offers: list[ShownOffer]
    with_narration: list[ShownOffer]
    """Actions that are legal only together with a `narration`."""
    hand: list[ShownInHand]
    prompt: str
    """A sentence on what is being decided."""
    taken: int
    """How many of the actions that this seat sent still stand. Pages keep a draft under it."""


def game_view(hosted: HostedGame, viewer: str | None, at: int, live: bool) -> GameView:
    """Just after entry `at`. If it is `live`, the clocks have run on since."""
    game, names = hosted.subject, hosted.story().names
    setup, failure = game.setup, game.version_mismatch
    state: dict[str, Any] = {}
    waiting: list[str] = []
    try:
        state = hosted.story().with_words(game.named_states(game.sight(viewer), at))
        waiting = waiting_for(game, at)
    except PluginFailed as error:
        failure = error
    return GameView(
        id=hosted.id,
        seq=at,
        rules=[Rules(rules.name, rules.version) for rules in setup.rules],
        stage=game.history.progresses[at].stage,
        waiting_for=waiting,
        result=_result(game, at),
        state=state,
        seats=[
            Seated(seat, side_of(seat), names[seat], setup.bots.get(seat)) for seat in setup.seats
        ],
        you=viewer,
        options=setup.options,
        undo=setup.undo,
        judge=setup.judge,
        requests=[
            OpenRequest(seq, "ending", asked.seat, None, asked.result)
            if isinstance(asked, EndingProposed)
            else OpenRequest(seq, "undo", asked.seat, asked.to, None)
            for seq, asked in game.history.records[at].requests.items()
        ],
        parent=setup.parent,
        table=setup.table
        and replace(setup.table, tournament=hosted.parent_id or setup.table.tournament),
        imported=hosted.label.imported,
        key=setup.key,
        unavailable=failure.detail if failure else None,
        rule_change=hosted.rule_change,
        clock=clock_view(hosted, at, live),
    )


def _result(game: Game, at: int) -> Result | None:
    """An ending by ruling or agreement may be given a reason in words, which the log seals."""
    history = game.history
    result = history.progresses[at].result
    if result is None or result.reason not in ("ruling", "agreement"):
        return result
    ending = history.entries[history.tips[at]]
    if isinstance(ending.action, Accept):
        ending = history.entries[ending.action.request]
    return msgspec.structs.replace(result, reason=game.log.text(ending.narration) or result.reason)


def shown_offer(game: Game, story: Story, offer: Offer) -> ShownOffer:
    takes_words = game.log.takes("entry.words")
    if not takes_words:
        offer = without_fields_for_words(offer)
    form = schema_of(type(offer.action)) if offer.open_ended else None
    return ShownOffer(
        story.named(offer.label),
        story.with_words(offer.action),
        form if takes_words else schema_without_words(form),
        story.with_names(offer.steps),
        story.with_names(offer.inputs),
        story.named(offer.detail),
        offer.face and story.with_names(offer.face),
        offer.open_ended and offer.opens_form,
        story.named(offer.group),
        (*own_words_of(type(offer.action)).values(),) if takes_words else (),
    )


def offers_view(hosted: HostedGame, viewer: str | None, at: int) -> Offers:
    game, story = hosted.subject, hosted.story()

    def shown_in_hand(held: InHand) -> ShownInHand:
        steps, refusal = story.with_names(held.steps), held.refusal
        if refusal is None:
            return ShownInHand(steps)
        return ShownInHand(steps, refusal.rule, story.named(illegal(refusal).detail))

    offers, hand = offers_and_hand(game, None if hosted.is_disqualified(viewer) else viewer, at)
    if not (viewer and offers):
        return Offers(at, [], [], [], "", 0)
    return Offers(
        at,
        [shown_offer(game, story, offer) for offer in offers if not offer.needs_narration],
        [shown_offer(game, story, offer) for offer in offers if offer.needs_narration],
        [shown_in_hand(held) for held in hand],
        story.named(game.rules()[0].prompt(game.view_by(game.sight(viewer, at), at), viewer)),
        sum(game.history.entries[seq].by == viewer for seq in game.history.standing(at)),
    )
