"""What a game's plugins show of one moment."""

from typing import NamedTuple

from warband_core.errors import PluginFailed
from warband_core.rules.interface.messages import Side
from warband_core.rules.interface.scene import Facts, Scene
from warband_service.hosting.kinds.game import HostedGame


class Tabletop(NamedTuple):
    boards: list[Scene]
    facts: list[Scene]
    score: dict[Side, int]
    warnings: list[str]
    """Such as of a coming draw."""


def tabletop(hosted: HostedGame, reader: str | None, at: int) -> Tabletop:
    game, story = hosted.subject, hosted.story()
    sight, result = game.sight(reader), game.history.progresses[at].result
    try:
        ruleset, view, scenes = game.rules()[0], game.view_by(sight, at), story.scenes(sight, at)
        return Tabletop(
            [scene for scene in scenes if not isinstance(scene, Facts)],
            [scene for scene in scenes if isinstance(scene, Facts)],
            result.score if result else ruleset.score(view),
            [story.named(sentence) for sentence in ruleset.announce(view)],
        )
    except PluginFailed:  # The moves can still be read.
        return Tabletop([], [], result.score if result else {}, [])
