"""A review as its route and its page show it."""

import contextlib
from collections.abc import Sequence
from itertools import pairwise
from typing import Any, NamedTuple

from msgspec import Struct

from warband_core.decoding import encode
from warband_core.errors import PluginFailed
from warband_core.game.referee.crossings import request_of
from warband_core.game.referee.offers import offers_and_hand, waiting_for
from warband_service.games.opponents import opponents
from warband_service.games.play.views import ShownOffer, offers_view, shown_offer
from warband_service.hosting.kinds.game import HostedGame
from warband_service.hosting.reviews import Review, strongest_bot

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


def trying(hosted: HostedGame, reader: str | None, seat: str) -> dict[str, Any]:
    """The terms of a fork in which the reader has `seat`, and the strongest bot every other."""
    game, seats = hosted.subject, hosted.subject.setup.seats
    bot = strongest_bot(game.catalogue)
    other = next((each.name for each in opponents(game.catalogue) if each.id == bot), "Opponent")
    # A tournament can erase a player's name, but could not reach its copy in a fork.
    is_named = reader in seats and not game.setup.table
    own = hosted.story().names[reader or ""] if is_named else "Challenger"
    return {
        "sides": [[own if s == seat else other for s in seats if s[0] == side] for side in "ab"],
        "bots": {each: bot for each in seats if bot and each != seat},
        "undo": "free",
        "judge": False,
        "clock": None,
    }


class Choices(NamedTuple):
    """What a seat could have done at a moment."""

    seat: str
    offers: Sequence[ShownOffer]
    total: int
    played: ShownOffer | None
    """The one that it took next."""
    trying: dict[str, Any]


class Reviewing(NamedTuple):
    ending: int
    """The entry with the result."""
    choices: list[Choices]
    next_move: int | None


def reviewing(hosted: HostedGame, reader: str | None, at: int, latest: int) -> Reviewing | None:
    """For any reader, since a result opens every secret. None while the game has no result."""
    game, choices = hosted.subject, []
    if not game.history.progresses[latest].result:
        return None
    following = {before: seq for seq, before in pairwise(game.history.standing(latest))}
    next_move = following.get(game.history.tips[at])
    entry = game.entries[next_move] if next_move else None
    action = entry and hosted.story().with_words(request_of(entry).action)
    with contextlib.suppress(PluginFailed):
        for seat in waiting_for(game, at):
            offers = offers_view(hosted, seat, at).offers
            taken = (o for o in offers if entry and entry.actor == seat and o.action == action)
            terms = trying(hosted, reader, seat)
            listed = offers[:_MOST_LISTED]
            choices.append(Choices(seat, listed, len(offers), next(taken, None), terms))
    return Reviewing(game.history.tips[latest], choices, next_move)
