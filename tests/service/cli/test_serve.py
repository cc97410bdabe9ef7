"""Starting, guarding and stopping the service."""

import os
import re
import signal
import stat
import subprocess
import threading
from contextlib import ExitStack, suppress

import httpx
import pytest

from tests.support.client import HostedGame, bearer, refused, sent_events, succeeded
from tests.support.duel import STRIKE, at_once, duel
from tests.support.process import (
    KILL,
    WARBAND,
    WINDOWS,
    ServerProcess,
    needs_signals,
    warband_process,
)
from tests.support.server import Server, warband
from warband_service.hosting.keyring import Keyring

NEW = {"rules": ["warband"], "sides": [["Ann"], ["Bo"]]}


def failure_to_start(*flags, **options):
    done = warband_process("serve", "--port", 0, *flags, **options)
    assert (done.returncode, done.stdout) == (2, "")
    assert "Traceback" not in done.stderr
    return done.stderr


def test_after_a_kill_and_a_restart_the_state_is_the_same(own_process):
    game = duel(own_process)
    game.act("a1", STRIKE, narration="Thwack")
    game.post("/undo", "a1")
    game.post("/rulings", "b1", {"reason": "Draw?"})
    paths = ("", "/offers", "/log", "/board.svg", "/export", "/audit")
    before = [game.get(path, "a1").content for path in paths]
    own_process.kill_and_restart()
    assert [game.get(path, "a1").content for path in paths] == before
    assert succeeded(game.post("/redo", "a1"))["status"] == "done"


def test_a_kill_in_the_middle_of_writing_loses_nothing_that_was_acknowledged(own_process):
    game, acknowledged, busy = duel(own_process), {}, threading.Event()

    def write():
        with (
            httpx.Client(headers=bearer(game.tokens["judge"]), trust_env=False) as http,
            suppress(httpx.TransportError),
        ):
            while True:
                reason = os.urandom(4).hex()
                answer = http.post(f"{own_process.url}{game.path}/rulings", json={"reason": reason})
                acknowledged[succeeded(answer)["seq"]] = reason
                if len(acknowledged) > 40:
                    busy.set()

    def kill():
        busy.wait(20)
        own_process.stop(KILL)

    at_once([write, write, write, kill])
    own_process.start()
    entries = game.entries()
    assert len(acknowledged) > 40
    assert {seq: entries[seq]["reason"] for seq in acknowledged} == acknowledged
    assert succeeded(game.get("/audit"))["complete"]


@needs_signals
@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM])
@pytest.mark.process
def test_a_signal_closes_open_streams_and_ends_the_process_well(tmp_path, how):
    with (
        ServerProcess(tmp_path) as server,
        server.client() as http,
        ExitStack() as opened,
    ):
        path = f"{HostedGame.create(server).path}/stream"
        streams = [sent_events(opened.enter_context(http.stream("GET", path))) for _ in range(5)]
        assert [next(events)[0] for events in streams] == [0] * 5
        assert server.stop(how) == 0
        # A stream that was cut off, and not ended, would raise here.
        assert [list(events) for events in streams] == [[]] * 5
    assert '"level":"error"' not in server.log_file.read_text()


@needs_signals
@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM])
@pytest.mark.process
def test_a_signal_is_heeded_as_soon_as_the_address_is_announced(tmp_path, how):
    command = [WARBAND, "serve", "--port", "0", "--data", tmp_path]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:
        process.stdout.readline()
        process.send_signal(how)
        assert process.wait(20) == 0


@pytest.mark.skipif(WINDOWS, reason="Windows has no such modes")
def test_the_key_and_the_database_are_for_their_owner_alone(server, game):
    for name in ("signing.key", "warband.sqlite3", "warband.sqlite3-wal"):
        assert stat.S_IMODE((server.data / name).stat().st_mode) == 0o600


def test_services_that_first_start_together_agree_on_one_key(tmp_path):
    file = tmp_path / "signing.key"
    keys = at_once([lambda: Keyring(file, ()).current.verifier.text] * 8)
    assert set(keys) == {Keyring(file, ()).current.verifier.text}
    assert [each for each in tmp_path.iterdir() if each.suffix != ".lock"] == [file]


@pytest.mark.process
def test_the_service_refuses_to_start_without_the_key_of_its_logs(tmp_path, server):
    with ServerProcess(tmp_path) as own:
        game = duel(own)
    kept = (own.data / "signing.key").rename(tmp_path / "kept.key")
    assert "--key-file" in failure_to_start("--data", own.data)
    assert not (own.data / "signing.key").exists()
    another = server.data / "signing.key"
    assert "--key-file" in failure_to_start("--data", own.data, "--key-file", another)
    own.flags = ("--key-file", kept)
    with own:
        assert game.act("a1", STRIKE)["seq"] == 5


def test_what_stops_a_start_is_named(tmp_path, server_process):
    assert "--port" in failure_to_start("--data", tmp_path, "--port", server_process.port)
    (tmp_path / "bad.toml").write_text("[warband.cards.ladle]\npowr = 1\n")
    assert "line 2" in failure_to_start("--data", tmp_path, "--pack", tmp_path / "bad.toml")
    (tmp_path / "warband.sqlite3").write_text("These are my notes. " * 20)
    assert "warband.sqlite3" in failure_to_start("--data", tmp_path)


def test_every_flag_is_also_a_variable():
    options = " ".join(warband("serve", "--help").stdout.partition("Options:")[2].split())
    flags = set(re.findall(r"--([a-z][a-z-]+)", options)) - {"help"}
    assert flags >= {"host", "port", "data", "key-file", "host-key", "plugin", "pack", "rate-limit"}
    assert {f"WARBAND_{flag.upper().replace('-', '_')}" for flag in flags} == set(
        re.findall(r"WARBAND_[A-Z_]+", options)
    )


@pytest.fixture(scope="module")
def guarded(tmp_path_factory, child_processes):
    folder = tmp_path_factory.mktemp("guarded")
    pack = '[warband.cards.ladle]\nname = "Ladle"\ntype = "hand"\npower = 4\narmour = 1\n'
    (folder / "kitchen.toml").write_text(pack)
    variables = {
        "WARBAND_HOST_KEY": "open-sesame\n",  # As it comes from a file.
        "WARBAND_KEY_FILE": str(folder / "elsewhere.key"),
        "WARBAND_PACK": str(folder / "kitchen.toml"),
    }
    with ServerProcess(folder, variables=variables) as running:
        yield running


def test_variables_set_the_service_up(guarded):
    assert (guarded.data.parent / "elsewhere.key").exists()
    assert not (guarded.data / "signing.key").exists()
    assert "Ladle" in guarded.http.get("/v1/rules").text


def test_with_a_host_key_strangers_watch_but_make_no_games(guarded):
    key = bearer("open-sesame")
    game = HostedGame(guarded, succeeded(guarded.http.post("/v1/games", json=NEW, headers=key)))
    archive = game.export()
    for headers in ({}, bearer("open"), bearer(game.tokens["a1"])):
        refused(guarded.http.post("/v1/games", json=NEW, headers=headers), 401, "bad-token")
        refused(guarded.http.post("/v1/imports", content=archive, headers=headers), 401)
    refused(game.post("/forks"), 401)
    succeeded(guarded.http.post("/v1/imports", content=archive, headers=key))
    succeeded(game.request("POST", "/forks", headers=key))
    succeeded(game.post("/forks", "a1"))
    assert "open-sesame" not in guarded.log_file.read_text()


def test_the_rate_limit_holds_back_each_caller_and_nobody_else(tmp_path):
    def first_refusal(send):
        return next(answer for _ in range(200) if not (answer := send()).is_success)

    with Server(tmp_path, "--rate-limit", 2) as server:
        game = HostedGame.create(server)
        answer = first_refusal(lambda: game.get("", "a1"))
        refused(answer, 429, "rate-limited")
        assert answer.headers["retry-after"] == "1"
        assert game.view("b1")["you"] == "b1"
        refused(first_refusal(game.get), 429)
        assert server.client().get(game.path).is_success

        def create_under_a_made_up_token():
            return server.http.post("/v1/games", json=NEW, headers=bearer(os.urandom(8).hex()))

        refused(first_refusal(create_under_a_made_up_token), 429)


@pytest.mark.process
def test_a_rate_limit_of_nought_is_off(tmp_path):
    with ServerProcess(tmp_path, "--rate-limit", 0) as server:
        assert duel(server).view("a1")["seq"] == 4
