"""The entry point: the manifest, and the hooks that are not the deployment stage's."""

from collections.abc import Sequence
from importlib.resources import files
from itertools import islice
from random import Random

from warband_core import (
    Event,
    Gallery,
    Manifest,
    Mistake,
    Refusal,
    Rulebook,
    Scene,
    Side,
    Stage,
    View,
    hookimpl,
)
from warband_rules.first_blood import appraisal, deployment, hooks
from warband_rules.first_blood.content import Content
from warband_rules.first_blood.events import EVENTS
from warband_rules.first_blood.evolve import fold
from warband_rules.first_blood.galleries import galleries_of
from warband_rules.first_blood.guess import guesses
from warband_rules.first_blood.options import Options
from warband_rules.first_blood.picture import picture
from warband_rules.first_blood.review import content_mistakes, setup_refusal
from warband_rules.first_blood.state import State
from warband_rules.first_blood.story import sentence


@hookimpl
def manifest() -> Manifest:
    return Manifest(
        name="first-blood",
        summary="Scenarios, terrain and face-down deployment on a measured table.",
        goal="Score the most VP: hold markers and destroy enemy Command Cards.",
        version=1,
        deployment=Stage(deployment, deployment.ACTIONS),
        events=EVENTS,
        state=State,
        options=Options,
        content=Content,
        packs=[files("warband_rules.first_blood").joinpath("starter.toml").read_bytes()],
        publishes=hooks,
        heavy=True,
        rulebook=Rulebook.read(files("warband_rules.first_blood") / "rulebook"),
    )


@hookimpl
def review_content(game: View) -> Sequence[Mistake]:
    """Only the first twenty, since looking for a near name takes milliseconds."""
    return list(islice(content_mistakes(game.content(Content)), 20))


@hookimpl
def check_setup(game: View) -> Refusal | None:
    return setup_refusal(game)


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
def guess(game: View, random: Random) -> Sequence[Event]:
    return list(guesses(game, random))


@hookimpl
def traits(game: View, side: Side) -> dict[str, Sequence[str]]:
    return appraisal.traits_of(game, side)


@hookimpl
def scene(game: View) -> Sequence[Scene]:
    return picture(game)
