"""The entry point: each bot's id, name and way of choosing."""

from collections.abc import Sequence

from warband_core import Action, Bot, Manifest, Turn, hookimpl
from warband_rules.bots import expert, look_ahead


@hookimpl
def manifest() -> Manifest:
    return Manifest(name="bots", summary="Opponents to play alone against, and to playtest with.")


@hookimpl
def bots() -> Sequence[Bot]:
    return [
        Bot(id="look-ahead", name="Look-ahead bot", choose=look_ahead.choose),
        Bot(id="random", name="Random bot", choose=_any_offer),
        Bot(id="expert", name="Expert bot", choose=expert.choose),
    ]


def _any_offer(turn: Turn) -> Action:
    return turn.random.choice(turn.offers).action
