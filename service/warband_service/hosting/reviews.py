"""Finished games' reviews, each worked out once, a step at a time in a worker process."""

import asyncio
from collections import OrderedDict
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field
from hashlib import sha256
from typing import Any, TypeVar

import structlog

from warband_core.decoding import encode
from warband_core.errors import PluginFailed, WarbandError, WrongMoment
from warband_core.game.referee.position import Position
from warband_core.game.review import chances, turning_points
from warband_core.game.review.chances import Curve
from warband_core.game.review.turning_points import Misplay
from warband_core.game.state.game import Game
from warband_core.log.log import Log
from warband_core.log.sealing import Opening
from warband_core.rules.loading import contributions
from warband_core.rules.loading.catalogue import Catalogue
from warband_service.hosting.kinds.game import HostedGame
from warband_service.hosting.streams import TooManyRequests
from warband_service.hosting.workers import Workers

T = TypeVar("T")

MOST_WAITING = 64
MOST_KEPT = 256
"""Of reviews, and of curves."""
_GRAPH_STEPS = 8
_STEPS = chances.BATCHES + 1 + _GRAPH_STEPS + turning_points.MOST_SUSPECTS
_NO_APPRAISAL = (
    "These rules do not say who is ahead during a game, so there are no chances to show and no "
    "turning points. Their author can add that with the hook `appraise`."
)


@dataclass
class Review:
    """It holds no names or words, so erasing any leaves nothing behind here."""

    ending: tuple[int, bytes]
    """The entry with the result, and its line."""
    progress: float = 0
    """Exactly 1 once it is done."""
    chances: dict[int, float] = field(default_factory=dict)
    """Side a's, after each entry of play that stands."""
    misplays: Sequence[Misplay] = ()
    unavailable: str | None = None
    try_again: bool = False
    """Whether it failed for a reason that may pass."""


class Reviews:
    def __init__(self, workers: Workers) -> None:
        self._workers = workers
        self._turn = asyncio.Lock()
        self._kept: OrderedDict[str, Review] = OrderedDict()
        self._working: dict[str, asyncio.Task[None]] = {}
        self._curves: OrderedDict[bytes, Curve] = OrderedDict()

    def of(self, hosted: HostedGame) -> Review:
        """As far as it has got. It is the same for every reader: a result opens all secrets."""
        game = hosted.subject
        tip = game.history.tips[game.seq]
        if not game.history.progresses[tip].result:
            raise WrongMoment("no-result", "A game is reviewed once it has a result.")
        ending = tip, game.log.lines[tip]
        if failure := game.version_mismatch or game.unreadable:
            return Review(ending, 1, unavailable=failure.detail)
        if not game.rules()[0].appraises:
            return Review(ending, 1, unavailable=_NO_APPRAISAL)
        review = self._kept.get(hosted.id)
        if review and review.try_again and review.ending == ending:
            return self._kept.pop(hosted.id)
        if review is None or review.ending != ending:
            self._kept.pop(hosted.id, None)
            if outdated := self._working.pop(hosted.id, None):
                outdated.cancel()
            if len(self._working) >= MOST_WAITING:
                detail = "The host is busy reviewing other games. Try again in a few minutes."
                raise TooManyRequests("busy", detail)
            review = Review(ending)
            self._working[hosted.id] = asyncio.create_task(self._work(hosted, review))
        _keep(self._kept, hosted.id, review)
        return review

    async def _work(self, hosted: HostedGame, review: Review) -> None:
        try:
            async with self._turn:
                await self._work_out(hosted.subject, review)
        except Exception as error:
            why = error.detail if isinstance(error, WarbandError) else type(error).__name__
            structlog.get_logger().error("a review failed", log=hosted.id, why=why, exc_info=error)
            if isinstance(error, PluginFailed):
                review.unavailable = f"This game cannot be reviewed. {why}"
            else:
                review.unavailable = "The host could not finish this review. Open it again later."
                review.try_again = True
        review.progress = 1
        del self._working[hosted.id]

    async def _work_out(self, game: Game, review: Review) -> None:
        lines, openings = [*game.log.lines], [*game.log.openings.values()]

        async def step(job: Callable[..., T], *values: object) -> T:
            done: T = await self._workers.run(_with_game, lines, openings, job, *values)
            review.progress += 1 / (_STEPS + 1)
            return done

        setup = game.setup
        terms = sha256(encode([setup.rules, setup.options, setup.content, setup.seats])).digest()
        if (curve := self._curves.get(terms)) is None:
            batches = [await step(chances.simulate, batch) for batch in range(chances.BATCHES)]
            curve = await step(_fit, [each for batch in batches for each in batch])
        _keep(self._curves, terms, curve)
        review.progress = (chances.BATCHES + 1) / (_STEPS + 1)
        standing, graph = sorted(game.history.standing(review.ending[0])), dict[int, float]()
        size = -(-len(standing) // _GRAPH_STEPS)
        for start in range(0, len(standing), size):
            graph |= await step(_graph, standing[start : start + size], curve, len(standing))
        suspects, bot = turning_points.suspects(game, graph, curve), strongest_bot(game.catalogue)
        found = [await step(turning_points.misplay_at, seq, curve, bot) for seq in suspects]
        review.chances, review.misplays = graph, turning_points.worst_of(found)

    def stop(self) -> None:
        for task in self._working.values():
            task.cancel()


def strongest_bot(catalogue: Catalogue) -> str | None:
    installed = contributions.bots(catalogue)
    return next((bot for bot in ("expert", "look-ahead", *installed) if bot in installed), None)


def _keep(kept: OrderedDict[Any, T], key: Hashable, value: T) -> None:
    kept[key] = value
    kept.move_to_end(key)
    if len(kept) > MOST_KEPT:
        kept.popitem(last=False)


def _with_game(
    catalogue: Catalogue,
    lines: list[bytes],
    openings: list[Opening],
    job: Callable[..., Any],
    *values: object,
) -> Any:
    return job(Game(Log(lines, openings), catalogue), *values)


def _fit(_: Game, games: Sequence[chances.Simulated]) -> Curve:
    return chances.fit(games)


def _graph(game: Game, seqs: Sequence[int], curve: Curve, moves: int) -> dict[int, float]:
    sight = game.sight(None)
    return {seq: chances.chance_of(Position.of(game, sight, seq), curve, moves) for seq in seqs}
