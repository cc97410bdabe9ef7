"""A review as its route and its page show it."""

import contextlib
from collections.abc import Sequence
from typing import NamedTuple

from msgspec import Struct

from warband_core.decoding import encode
from warband_core.errors import PluginFailed
from warband_core.game.referee.offers import offers_and_hand, waiting_for
from warband_service.games.play.views import ShownOffer, offers_view, shown_offer
from warband_service.hosting.kinds.game import HostedGame
from warband_service.hosting.reviews import Review

_MOST_LISTED = 200


class Point(Struct):
    seq: int
    a: float
    """Side a's chance just after that entry, a draw counting as half."""


class TurningPoint(Struct):
    seq: int
    by: str
    loss: float
    """How much more of a chance its side would have had after `better`."""
    better: ShownOffer
    """One of that seat's offers just before `seq`."""


class GameReview(Struct):
    points: list[Point]
    turning_points: list[TurningPoint]
    """The costliest first."""
    progress: float = 1
    unavailable: str | None = None
    """Why there are no points."""


def review_view(hosted: HostedGame, review: Review) -> GameReview:
    game, story = hosted.subject, hosted.story()
    turning_points = [
        TurningPoint(seq, by, round(loss, 3), shown_offer(game, story, offer))
        for seq, by, loss, better in review.misplays
        for offer in [
            o for o in offers_and_hand(game, by, seq - 1)[0] if encode(o.action) == better
        ][:1]
    ]
    points = [Point(seq, round(a, 3)) for seq, a in review.chances.items()]
    return GameReview(points, turning_points, unavailable=review.unavailable)


class Choices(NamedTuple):
    """What a seat could have done at a moment."""

    seat: str
    offers: Sequence[ShownOffer]
    total: int


class Reviewing(NamedTuple):
    ending: int
    """The entry with the result."""
    choices: list[Choices]


def reviewing(hosted: HostedGame, at: int, latest: int) -> Reviewing | None:
    """For any reader, since a result opens every secret. None while the game has no result."""
    game, choices = hosted.subject, []
    if not game.history.progresses[latest].result:
        return None
    with contextlib.suppress(PluginFailed):
        for seat in waiting_for(game, at):
            offers = offers_view(hosted, seat, at).offers
            choices.append(Choices(seat, offers[:_MOST_LISTED], len(offers)))
    return Reviewing(game.history.tips[latest], choices)
