"""Games against the clock, in which time passes only when a test says so."""

import time
from datetime import UTC, datetime, timedelta

import pytest

from warband_core import LocalGame
from warband_core.game.actions import Claim, SetClock
from warband_core.game.clock.fold import clocks
from warband_core.game.clock.terms import ClockTerms
from warband_core.game.commands import request_for
from warband_core.game.start import NewGame, start_game
from warband_core.local import _catalogue, seeded_notary
from warband_core.log.entry import timestamp
from warband_service.hosting import clock, keyring


class Time:
    """A notary's `now`."""

    def __init__(self):
        self.seconds = 0

    def __call__(self):
        return timestamp(datetime(2001, 1, 1, tzinfo=UTC) + timedelta(seconds=self.seconds))

    def wait(self, seconds):
        self.seconds += seconds


def reading(game, now):
    """The seconds that sides a and b have left, and whose are running, as in (60, 45, "ab")."""
    read = clocks(game, game.seq, now)
    return read.left["a"] / 1000, read.left["b"] / 1000, "".join(read.running)


class TimedGame(LocalGame):
    """`clock` is as `POST /v1/games` takes it, and `terms` are the fields of `NewGame`."""

    def __init__(self, clock, rules=("warband",), sides=(("Ann",), ("Bo",)), plugins=(), **terms):
        self.time, self._opened = Time(), None
        self._notary = seeded_notary(0)._replace(now=self.time)
        new = NewGame(rules, sides, clock=clock and ClockTerms(**clock), **{"judge": True} | terms)
        self._game = start_game(new, "local-0", _catalogue(plugins, rules), self._notary)

    def wait(self, seconds):
        self.time.wait(seconds)
        return self

    def do(self, by, command, reason=None):
        return self._append(request_for(self._game, by, command, reason))

    def claim(self, by):
        return self.do(by, Claim())

    def set_clock(self, *change, by="judge"):
        return self.do(by, SetClock(*change))

    @property
    def clocks(self):
        return reading(self._game, self.time())


class Machine:
    """The two clocks of the machine that an in-process service runs on."""

    def __init__(self):
        self.wall, self.ticks = float(int(time.time()) + 60), 0.0

    def wait(self, seconds):
        self.wall, self.ticks = self.wall + seconds, self.ticks + seconds

    def now(self, zone):
        return datetime.fromtimestamp(self.wall, zone)


@pytest.fixture
def machine(monkeypatch):
    machine = Machine()
    monkeypatch.setattr(clock, "time", lambda: machine.wall)
    monkeypatch.setattr(clock, "monotonic", lambda: machine.ticks)
    monkeypatch.setattr(keyring, "datetime", machine)
    return machine
