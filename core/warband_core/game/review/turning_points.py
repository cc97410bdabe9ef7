"""The actions that cost their side most, each judged by what its seat knew at the time."""

import contextlib
from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise
from random import Random
from typing import NamedTuple

from warband_core.decoding import encode
from warband_core.errors import WarbandError
from warband_core.game.actions import RECORD_ACTIONS, Concede, Roll
from warband_core.game.bots import choice_of, choices
from warband_core.game.referee.crossings import request_of
from warband_core.game.referee.position import Position
from warband_core.game.review.chances import Curve, chance_ahead
from warband_core.game.review.imagining import ranked
from warband_core.game.state.game import Game
from warband_core.rules.interface.messages import Action, side_of
from warband_core.rules.loading import contributions

MOST_SUSPECTS, MOST_SHOWN = 8, 4
_LEAST_DROP, _LEAST_LOSS = 0.03, 0.1
_MOST_RANKED, _RIVALS = 100, 3
_GLANCE, _STUDY = (6, 400), (24, 1500)
"""Lines and positions: to pick among the better offers, and to weigh the pick."""


class Misplay(NamedTuple):
    seq: int
    by: str
    loss: float
    """Of its side's chance."""
    better: bytes
    """An offer's action as JSON, since a plugin's own types do not leave their process."""


def suspects(game: Game, chances: Mapping[int, float], curve: Curve) -> list[int]:
    """The decisions after which their side's chance fell furthest. `chances` are side a's."""
    drops = {
        seq: (chances[before] - chances[seq]) * (1 if side_of(entry.actor) == "a" else -1)
        for before, seq in pairwise(chances)
        if game.history.progresses[before].round >= curve.first_round
        if (entry := game.entries[seq]).actor in game.setup.seats
        if not isinstance(request_of(entry).action, (Roll, Concede, *RECORD_ACTIONS))
    }
    worst = sorted(drops, key=lambda seq: (-drops[seq], -seq))[:MOST_SUSPECTS]
    return [seq for seq in worst if drops[seq] >= _LEAST_DROP]


def misplay_at(game: Game, seq: int, curve: Curve, bot: str | None) -> Misplay | None:
    """Hold an action against a bot's choice and the most promising offers.

    The dice are imagined anew, so bad luck is no mistake.
    """
    seat, played = game.entries[seq].actor, request_of(game.entries[seq]).action
    position = Position.of(game, game.sight(seat, seq - 1), seq - 1)

    def chance_after(action: Action, seed: int, lines: int, positions: int) -> float:
        random = Random(seed)
        starts = (position.guessed(random).after(seat, action, random) for _ in range(lines))
        return chance_ahead(starts, side_of(seat), curve, random, positions)

    with contextlib.suppress(WarbandError):  # What would have followed was a secret.
        if rivals := [each for each in _rivals(game, position, seat, bot) if each != played]:
            better = max(rivals, key=lambda action: chance_after(action, 0, *_GLANCE))
            # On other lines than those that picked it, which flatter it.
            loss = chance_after(better, 1, *_STUDY) - chance_after(played, 1, *_STUDY)
            return Misplay(seq, seat, loss, encode(better)) if loss >= _LEAST_LOSS else None
    return None


def _rivals(game: Game, position: Position, seat: str, bot: str | None) -> Sequence[Action]:
    offers, random = choices(position, seat), Random(0)
    if not offers or seat not in position.waiting_for():
        return []
    tried = random.sample(offers, min(len(offers), _MOST_RANKED))
    rivals = [offer.action for _, offer in ranked(position, seat, tried, random)[:_RIVALS]]
    if searcher := contributions.bots(game.catalogue).get(bot or ""):
        chosen = choice_of(searcher, position, seat, random)
        if any(offer.action == chosen for offer in offers):
            return [chosen, *(each for each in rivals if each != chosen)]
    return rivals


def worst_of(misplays: Iterable[Misplay | None]) -> list[Misplay]:
    """The costliest first. The last is always among them, since nobody gave that one back."""
    in_order = sorted(filter(None, misplays), key=lambda each: each.seq)
    earlier = sorted(in_order[:-1], key=lambda each: -each.loss)[: MOST_SHOWN - 1]
    return sorted(earlier + in_order[-1:], key=lambda each: -each.loss)
