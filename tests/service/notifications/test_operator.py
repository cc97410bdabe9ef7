"""Giving the channel's address, trying it, and living with a channel that fails."""

import subprocess
import sys
import time

import pytest

from tests.support.channel import SECRET
from tests.support.process import ServerProcess, needs_signals, warband_process
from tests.support.server import warband
from tests.support.tournament import HostedTournament
from warband_service.hosting.channel import Channel

NO_HOST = f"json://?token={SECRET}"


def test_a_test_message_arrives(channel, monkeypatch):
    assert warband("notify-test").returncode == 2
    monkeypatch.setenv("WARBAND_NOTIFY", channel.address + "\n")
    assert warband("notify-test").returncode == 0
    assert (channel.next()["title"], channel.paths) == ("Warband", [f"/{SECRET}"])


@pytest.mark.parametrize("status", [307, 404, 500])
def test_a_test_message_that_fails_says_why_and_follows_no_redirect(channel, status):
    channel.status = status
    done = warband("notify-test", "--notify", channel.address)
    assert (done.returncode, channel.paths) == (1, [f"/{SECRET}"])
    assert str(status) in done.stderr
    assert SECRET not in done.stderr


def test_each_kind_of_bad_address_has_its_own_advice(monkeypatch):
    monkeypatch.delattr(Channel, "send")  # Should Apprise ever read one, still nothing is sent.
    mistakes = [SECRET, f"http://127.0.0.1:0/{SECRET}", f"{SECRET}://", NO_HOST]
    refusals = [warband("notify-test", "--notify", address) for address in mistakes]
    assert [done.returncode for done in refusals] == [2] * 4
    assert len({done.stderr for done in refusals}) == 4
    assert not any(SECRET in done.stderr for done in refusals)


@pytest.mark.process
def test_a_bad_address_stops_the_start(tmp_path):
    done = warband_process("serve", "--data", tmp_path / "data", "--notify", NO_HOST)
    assert (done.returncode, SECRET in done.stdout + done.stderr) == (2, False)
    assert not (tmp_path / "data").exists()


@pytest.mark.process
def test_apprise_is_not_imported_while_it_is_off():
    code = "import sys, warband_service.cli, warband_service.server.run; print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "warband_service.hosting.channel" in modules
    assert "apprise" not in modules


@needs_signals
@pytest.mark.process
def test_a_hanging_channel_delays_neither_writes_nor_the_stop(tmp_path, channel):
    channel.status = None
    patient = f"{channel.address}?rto=600"
    with ServerProcess(tmp_path, variables={"WARBAND_NOTIFY": patient}) as host:
        event = HostedTournament.create(host, 2, notify=True)
        event.pair()
        assert channel.text().endswith(f"{host.url}/tournaments/{event.id}")
        began = time.monotonic()
        event.result(1, 1, "p1")
        assert host.stop() == 0
        assert time.monotonic() - began < 10
    assert SECRET not in host.log_file.read_text()
