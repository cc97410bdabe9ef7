"""Reading what the channel is told. Messages come in order: a later one shows none was between."""

import re
import threading
from contextlib import contextmanager

import pytest

from tests.support.server import Server
from tests.support.tournament import HostedTournament
from warband_service.hosting.channel import Channel

NAMES = ["Ann", "Bo", "Cy", "Di", "Ed"]
TEAMS = ["Reds", "Blues", "Greys"]
QUIET_SECONDS = 0.6


def serving(folder, channel, **store):
    flags = ["--notify", channel.address, "--notify-after", QUIET_SECONDS / 60]
    return Server(folder, *flags, "--public-url", "https://club.example", **store)


def named_in(text):
    """The names in each line that has any."""
    lines = (re.findall(rf"\b(?:{'|'.join(NAMES + TEAMS)})\b", line) for line in text.splitlines())
    return [" ".join(names) for names in lines if names]


@contextmanager
def busy(host, channel):
    """Another event's message is on its way meanwhile, so all that is done within is gathered."""
    send, done = Channel.send, threading.Event()
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Channel, "send", lambda *message: (send(*message), done.wait()))
        assert_nothing_more(host, channel)
    try:
        yield
    finally:
        done.set()


def assert_nothing_more(host, channel):
    HostedTournament.create(host, 2, "Marker", notify=True).pair()
    assert channel.next()["title"] == "Marker"
