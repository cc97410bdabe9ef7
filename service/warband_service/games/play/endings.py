"""Why a game ended, and what conceding it would do."""

import contextlib
from random import Random
from typing import Literal, NamedTuple

from warband_core.errors import PluginFailed, WarbandError
from warband_core.game.actions import Accept, Claim, Concede
from warband_core.game.referee.chance import ImaginedChance
from warband_core.game.referee.crossings import request_of
from warband_core.game.referee.position import Position
from warband_core.game.referee.rulings import AGREEMENT, RULING
from warband_core.game.state.game import Game
from warband_core.game.words import own_words_of
from warband_core.log.entry import HOST
from warband_core.rules.interface.answers import Explanation
from warband_core.rules.interface.messages import other_side, side_of
from warband_service.hosting.kinds.game import HostedGame


class Concession(NamedTuple):
    playing_on: list[str]
    """The allies who would be left. With none, the game ends."""
    taken_back_by: Literal["you", "you-at-once", "the-other-side", "a-judge"]


class Ending(NamedTuple):
    why: str
    words: str | None
    """The reason that a judge gave, or the side that proposed it."""
    counts: str
    """What the score counts, if the rules say."""


def concession(game: Game, seat: str) -> Concession:
    setup, out = game.setup, (*game.progress.conceded, seat)
    allies = [each for each in setup.seats if side_of(each) == side_of(seat) and each not in out]
    with contextlib.suppress(WarbandError):
        position = Position.of(game, game.sight(seat), game.seq)
        if allies and position.play(seat, Concede(), ImaginedChance(Random())).progress.result:
            allies = []  # They have nothing left to fight with.
    if setup.undo == "judge" or (setup.table and not allies):
        return Concession(allies, "a-judge")
    if setup.undo == "free":
        return Concession(allies, "you")
    return Concession(allies, "you-at-once" if allies else "the-other-side")


def own_names(hosted: HostedGame, seat: str) -> dict[int, dict[str, str]]:
    """The names that a seat gave, such as its heroes', by how many actions it had sent before."""
    game, names = hosted.subject, dict[int, dict[str, str]]()
    standing = (game.entries[seq] for seq in sorted(game.history.standing(game.seq)))
    for taken, entry in enumerate(each for each in standing if each.by == seat):
        action = request_of(entry).action
        for field, words in own_words_of(type(action)).items():
            if not words.prose and (given := getattr(action, field)):
                names.setdefault(taken, {})[words.field] = hosted.named(given)
    return names


def ending_of(game: Game, at: int) -> Ending | None:
    if (result := game.history.progresses[at].result) is None:
        return None
    last = game.entries[game.history.tips[at]]
    explained = Explanation()
    with contextlib.suppress(PluginFailed):
        explained = game.rules()[0].explain(game.view(at=at), result)
    if result.reason == AGREEMENT:
        why = "Both sides agreed to end the game."
    elif result.reason == RULING and last.by != HOST:
        why = f"{{{last.by}}} ruled on the result."
    elif result.reason == RULING:
        why = "Both players reported this result." if game.setup.table else "It was ruled so."
    elif isinstance(last.action, Claim):
        late = other_side(side_of(last.by))
        why = f"{{{late}}} ran out of time, and {{{last.by}}} claimed the win."
    elif isinstance(last.action, Concede):
        why = f"{{{last.actor}}} conceded."
    else:
        reason = result.reason.replace("-", " ")
        why = explained.why or f"It was played to the end. What decided it: {reason}."
    proposal = game.entries[last.action.request] if isinstance(last.action, Accept) else last
    return Ending(why, game.log.text(proposal.reason), explained.counts)
