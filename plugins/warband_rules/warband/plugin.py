"""The entry point: the manifest, and the hooks that hold whichever stages Warband fills."""

from collections.abc import Sequence
from importlib.resources import files
from itertools import islice

from warband_core import (
    Event,
    Gallery,
    Manifest,
    Mistake,
    Rulebook,
    Scene,
    Side,
    Stage,
    View,
    hookimpl,
)
from warband_rules.warband import appraisal, combat, deployment, hooks
from warband_rules.warband.cards import Content
from warband_rules.warband.events import EVENTS
from warband_rules.warband.evolve import fold
from warband_rules.warband.faces import galleries_of
from warband_rules.warband.options import Options
from warband_rules.warband.picture import picture
from warband_rules.warband.review import content_mistakes
from warband_rules.warband.state import State
from warband_rules.warband.story import sentence


@hookimpl
def manifest() -> Manifest:
    return Manifest(
        name="warband",
        summary="Diceless skirmishes between Units made of cards, in three zones and two lanes.",
        goal="Bring every enemy Unit down to 0 POWER.",
        version=1,
        deployment=Stage(deployment, deployment.ACTIONS),
        combat=Stage(combat, combat.ACTIONS),
        events=EVENTS,
        state=State,
        options=Options,
        options_from_format={
            "repeat_cards": 2,
            "across_middle": 2,
            "consequences": 2,
            "close_quarters": 2,
            "hold_close": 2,
            "place_in_turns": 2,
        },
        tournament_options={"own_cards": False},
        content=Content,
        packs=[files("warband_rules.warband").joinpath("starter.toml").read_bytes()],
        publishes=hooks,
        rulebook=Rulebook.read(files("warband_rules.warband") / "rulebook"),
    )


@hookimpl
def review_content(game: View) -> Sequence[Mistake]:
    """Only the first twenty, since looking for a near name takes milliseconds."""
    return list(islice(content_mistakes(game), 20))


@hookimpl
def galleries(game: View) -> Sequence[Gallery]:
    return galleries_of(game)


@hookimpl
def evolve(state: State, events: Sequence[Event]) -> State:
    return fold(state, events)


@hookimpl
def describe(game: View, event: Event) -> str | None:
    return sentence(game, event)


@hookimpl
def appraise(game: View, side: Side) -> float:
    return appraisal.worth(game, side)


@hookimpl
def traits(game: View, side: Side) -> dict[str, Sequence[str]]:
    return appraisal.traits_of(game, side)


@hookimpl
def scene(game: View) -> Sequence[Scene]:
    """Nothing until there are Units, since another plugin may be deploying on its own table."""
    return picture(game) if game.state(State).units else ()
