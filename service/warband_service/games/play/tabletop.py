"""What a game's plugins show of one moment."""

from collections.abc import Sequence
from typing import NamedTuple

import msgspec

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
    earlier: dict[int, Scene]
    """By their place in `boards`: as they were before the latest moves."""
    named: list[str]
    """Every word in the last action, among which are the ids of the pieces that it names."""


def tabletop(hosted: HostedGame, reader: str | None, at: int, news: Sequence[int]) -> Tabletop:
    """`news` are the entries whose effect on the board is to be marked."""
    game, story = hosted.subject, hosted.story()
    sight, result = game.sight(reader), game.history.progresses[at].result
    last = game.history.tips[at]
    before = max(0, next(filter(game.history.is_play, news), last) - 1)
    try:
        ruleset, view, scenes = game.rules()[0], game.view_by(sight, at), story.scenes(sight, at)
        boards, earlier = _boards(scenes), _boards(story.scenes(sight, before))
        return Tabletop(
            boards,
            [scene for scene in scenes if isinstance(scene, Facts)],
            result.score if result else ruleset.score(view),
            [story.named(sentence) for sentence in ruleset.announce(view)],
            paired(boards, earlier),
            _words_in(game.history.entries[last].action),
        )
    except PluginFailed:  # The moves can still be read.
        return Tabletop([], [], result.score if result else {}, [], {}, [])


def paired(boards: list[Scene], earlier: list[Scene]) -> dict[int, Scene]:
    """Each board as it was, by its place. One may have been put in front since."""
    pairs = zip(reversed(range(len(boards))), reversed(earlier), strict=False)
    return {index: was for index, was in pairs if type(was) is type(boards[index])}


def _boards(scenes: list[Scene]) -> list[Scene]:
    return [scene for scene in scenes if not isinstance(scene, Facts)]


def _words_in(action: object) -> list[str]:
    fields = msgspec.structs.astuple(action) if isinstance(action, msgspec.Struct) else ()
    return [field for field in fields if isinstance(field, str)]
