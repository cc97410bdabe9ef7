"""Gathering news as logs are written, and sending it in the background.

A process tells only of entries that it wrote itself. So nothing is told again after a restart, or
by a second node. A message that fails is not sent again, since it may have arrived.
"""

import asyncio
import contextlib
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from dataclasses import dataclass, field
from time import monotonic
from typing import Any

import structlog

from warband_core.errors import WarbandError
from warband_core.tournament.story.phrases import named
from warband_core.wording import put_names
from warband_service.hosting.addresses import find_reach
from warband_service.hosting.channel import Channel
from warband_service.hosting.host import Host
from warband_service.hosting.hosted import Hosted
from warband_service.hosting.kinds.game import HostedGame
from warband_service.hosting.kinds.tournament import HostedTournament
from warband_service.notifications.news import Span, Topic, news_in_words, topics_of
from warband_service.notifications.text import Message, fitted, inert
from warband_service.notifications.turns import is_step, turn_in_words
from warband_service.web.pages import path_of

GATHER_SECONDS = 5.0
MOST_AT_ONCE, SECONDS_APART = 10, 120.0
"""So many messages may follow each other quickly; after that, they are this far apart."""
MOST_EVENTS, MOST_TOPICS, MOST_GAMES = 100, 200, 10_000


@dataclass(slots=True)
class _Untold:
    """What one tournament's next message will be about."""

    due: float
    topics: dict[Topic, Span] = field(default_factory=dict)
    turns: dict[str, int] = field(default_factory=dict)
    """Games that have gone quiet, each with the entry after which it did."""
    overflowed: bool = False

    def has_room(self) -> bool:
        self.overflowed |= len(self.topics) + len(self.turns) >= MOST_TOPICS
        return not self.overflowed


class Notifier:
    def __init__(self, host: Host, channel: Channel, own_url: str) -> None:
        self._host, self._channel, self._own_url = host, channel, own_url
        self._quiet_seconds = host.config.notify_after * 60
        self._untold: dict[str, _Untold] = {}
        """By tournament, the one that has waited longest first."""
        self._timers: dict[str, asyncio.TimerHandle] = {}
        self._has_news = asyncio.Event()

    def hear(self, written: Hosted[Any]) -> None:
        """Called within each write, so it only takes a note."""
        if written.label.imported:
            return
        if isinstance(written, HostedGame):
            self._time_turn(written)
        elif written.subject.state.settings.notify:
            seq = written.subject.seq
            for topic in topics_of(written.subject, seq):
                untold = self._untold_of(written.id)
                if untold and (topic in untold.topics or topic.is_rare or untold.has_room()):
                    untold.topics[topic] = Span(untold.topics.get(topic, (seq,))[0], seq)

    def _time_turn(self, hosted: HostedGame) -> None:
        game = hosted.subject
        # A game that its round has just made has no `parent` yet.
        event = self._host.cache.in_memory(hosted.parent_id or "")
        if not (event and event.subject.state.settings.notify and is_step(game, game.seq)):
            return
        if timer := self._timers.pop(hosted.id, None):
            timer.cancel()
        if not game.progress.result and len(self._timers) < MOST_GAMES:
            self._timers[hosted.id] = asyncio.get_running_loop().call_later(
                self._quiet_seconds, self._note_turn, event.id, hosted.id, game.seq
            )

    def _note_turn(self, event: str, game: str, seq: int) -> None:
        del self._timers[game]
        if (untold := self._untold_of(event)) and untold.has_room():
            untold.turns[game] = seq

    def _untold_of(self, event: str) -> _Untold | None:
        if event not in self._untold and len(self._untold) < MOST_EVENTS:
            self._untold[event] = _Untold(monotonic() + GATHER_SECONDS)
            self._has_news.set()
        return self._untold.get(event)

    async def run(self) -> None:
        """Until cancelled. News goes on gathering while the channel is slow, or the pace is."""
        paced_until = 0.0
        while await self._has_news.wait():
            event, untold = next(iter(self._untold.items()))
            allowed = paced_until - (MOST_AT_ONCE - 1) * SECONDS_APART
            await asyncio.sleep(max(untold.due, allowed, monotonic()) - monotonic())
            del self._untold[event]
            if not self._untold:
                self._has_news.clear()
            try:
                if message := await self._message(event, untold):
                    paced_until = max(paced_until, monotonic()) + SECONDS_APART
                    await _unwaited_at_exit(self._channel.send, *message)
            except Exception as error:
                why = error.detail if isinstance(error, WarbandError) else type(error).__name__
                structlog.get_logger().warning("a notification was not sent", log=event, why=why)

    async def _message(self, event: str, untold: _Untold) -> Message | None:
        cache, config = self._host.cache, self._host.config
        games = {await cache.get(HostedGame, game): seq for game, seq in untold.turns.items()}
        hosted = await cache.get(HostedTournament, event)
        t = hosted.subject

        def compose() -> Message | None:
            lines = news_in_words(t, untold.topics)
            for game, seq in games.items():
                if turn := turn_in_words(t, game.subject, seq, self._quiet_seconds):
                    lines.append(turn)
            if not (lines and t.state.settings.notify):
                return None
            lines = [put_names(line, lambda id: inert(named(t, f"{{{id}}}"))) for line in lines]
            origin = find_reach(config.listening_on, config.public_url, self._own_url).origin
            body = fitted(lines, origin + path_of(hosted), untold.overflowed)
            return Message(inert(t.name), body)

        return await asyncio.to_thread(compose)

    def stop(self) -> None:
        for timer in self._timers.values():
            timer.cancel()


@contextlib.contextmanager
def notifying(host: Host, own_url: str) -> Iterator[None]:
    """If the host has a channel. What is still untold at the end is dropped."""
    if host.config.channel is None:
        yield
        return
    notifier = Notifier(host, host.config.channel, own_url)
    host.writer.subscribers.append(notifier.hear)
    sending = asyncio.create_task(notifier.run())
    try:
        yield
    finally:
        host.writer.subscribers.remove(notifier.hear)
        notifier.stop()
        sending.cancel()


async def _unwaited_at_exit(work: Callable[..., None], *arguments: object) -> None:
    """In a daemon thread. An executor's would hold up the exit for as long as a channel hangs."""
    done: Future[None] = Future()
    done.set_running_or_notify_cancel()

    def run() -> None:
        try:
            work(*arguments)
            done.set_result(None)
        except Exception as error:
            done.set_exception(error)

    threading.Thread(target=run, name="notifications", daemon=True).start()
    await asyncio.wrap_future(done)
