"""An erased name is gone from every answer and from the disk, and the evidence still holds."""

import io
import re
import sqlite3
import subprocess
import sys
import time
import zipfile
from contextlib import closing, contextmanager

import pytest

from tests.service.cli.archives import printed, run
from tests.support.client import HostedGame, sent_events, succeeded
from tests.support.process import ServerProcess
from tests.support.tournament import HostedTournament

TRACES = re.compile(rb"(?i)xanthip|quillfeather|quilfether")


@pytest.fixture(scope="module")
def host(tmp_path_factory, child_processes):
    with ServerProcess(tmp_path_factory.mktemp("erasure")) as running:
        yield running


def on_disk(server, traces):
    """The files that hold a trace. Closing one here would drop this process's SQLite locks."""
    files = [*server.data.iterdir(), server.log_file]
    program = "import sys; sys.stdout.buffer.write(open(sys.argv[1], 'rb').read())"
    read = (subprocess.check_output([sys.executable, "-Sc", program, file]) for file in files)
    return [file.name for file, data in zip(files, read, strict=True) if re.search(traces, data)]


def streamed(log, after):
    last = succeeded(log.get("/log", limit=1))["seq"]
    with log.stream(last_event_id=last - 1 if after is None else after) as response:
        for seq, entry in sent_events(response):
            yield entry
            if seq == last:
                return


def answers_with_traces(log, by):
    """Every route that reads this log, from the service's own list of them."""
    prefix, answers = log.path.replace(log.id, "{id}"), {}
    for route, methods in log.server.http.get("/openapi.json").json()["paths"].items():
        if route.startswith(prefix) and "get" in methods and not route.endswith("/stream"):
            path = route.removeprefix(prefix).format(player="p1", n=1, table=1)
            response = log.get(path, by)
            refusal = None if response.is_success else response.json()["code"]
            assert refusal in (None, "no-result"), path
            answers[path] = response.content
    with zipfile.ZipFile(io.BytesIO(answers["/export"])) as file:
        answers["/export"] = b"".join(map(file.read, file.namelist()))
    # A listener who is one entry behind gets a frame that the service has kept.
    answers["/stream"] = repr(list(streamed(log, -1))).encode()
    answers["/stream, resumed"] = repr(list(streamed(log, None))).encode()
    return {path for path, answer in answers.items() if TRACES.search(answer)}


def mentions(event, player="p1"):
    return succeeded(event.get(f"/players/{player}/mentions", "organiser"))["mentions"]


def erase(event, player="p1", texts=()):
    return succeeded(event.delete(f"/players/{player}/name", texts=[m["sealed"] for m in texts]))


def test_a_name_its_spellings_and_the_chosen_texts_are_gone_and_the_evidence_holds(host, tmp_path):
    event = HostedTournament.create(host, ["Xanthipe Quilfether"], rules=["warband"])
    sheet = "\n".join(["Name,Club", *(f"Entrant {n},Club {n % 9}" for n in range(299))])
    succeeded(event.import_players(sheet))
    renamed = {"name": "Xanthippe Quillfeather"}
    receipts = [succeeded(event.request("PUT", "/players/p1", "organiser", json=renamed))]
    pairs = [[f"p{n}", f"p{n + 1}"] for n in range(1, 300, 2)]
    hers, other, untouched = map(event.game, event.pair(pairs)["tables"][:3])
    saga = "Xanthippe strides on. " * 40 + "𝄞" * 1000 + " Quillfeather!"  # Longer than a page.
    receipts.append(hers.act("a1", hers.offers("a1")[0]["action"], narration=saga))
    receipts.append(succeeded(other.post("/rulings", "judge", {"reason": "Xanthipe saw it"})))
    receipts.append(event.result(1, 1, "p1", reason="Quillfeather's opponent left"))
    succeeded(hers.post("/undo", "judge", {"reason": "XANTHIPPE wants to play on"}))
    receipts.append(hers.act("b1", {"type": "concede"}))
    event.do("/penalties", player="p1", points=1, reason="Xanthippe was late")
    event.do("/penalties", player="p1", points=1, reason="Slow play")
    for number in range(60):
        event.enter(f"Latecomer {number}")
    standings, lines = event.standings(), event.lines()
    assert answers_with_traces(event, "organiser") >= {"/standings.csv", "/export", "/stream"}
    assert answers_with_traces(hers, "a1") >= {
        "",
        "/log",
        "/export",
        "/stream, resumed",
        "/report.html",
    }
    assert on_disk(host, TRACES)

    chosen = mentions(event)
    assert len(chosen) == 5
    erase(event, texts=chosen)

    assert on_disk(host, TRACES) == []
    fork = HostedGame(host, succeeded(hers.post("/forks", "a1")))
    for log, by in [(event, "organiser"), (hers, "a1"), (other, None), (untouched, None)]:
        assert answers_with_traces(log, by) == set()
    assert answers_with_traces(fork, None) == set()
    assert event.players()["p1"]["name"] == "Player p1"
    assert [penalty["reason"] for penalty in event.view()["penalties"]] == [None, "Slow play"]
    assert list(event.standings()) == list(standings)
    assert event.lines()[:-1] == lines
    (tmp_path / "kept").write_text("".join(r["receipt"] for r in receipts), encoding="utf-8")
    done = run(tmp_path, "verify", event.export(), "--json", "--receipt", tmp_path / "kept")
    assert [printed(done)[key] for key in ("faults", "complete", "receipts")] == [[], True, 5]
    host.kill_and_restart()
    assert answers_with_traces(event, "organiser") == set()
    assert on_disk(host, TRACES) == []


def test_names_from_every_page_of_the_database_leave_no_copy(host):
    event = HostedTournament.create(host)
    for first in range(0, 600, 40):
        names = [f"Wanderer{n}x{'y' * (n % 70)}" for n in range(first, first + 40)]
        succeeded(event.import_players("\n".join(["Name", *names])))
    gone = range(0, 600, 7)
    for number in gone:
        erase(event, f"p{number + 1}")
    assert on_disk(host, b"|".join(b"Wanderer%dx" % number for number in gone)) == []
    assert on_disk(host, b"Wanderer1x") == ["warband.sqlite3"]


@contextmanager
def reading(server):
    """As a backup does."""
    with closing(sqlite3.connect(server.data / "warband.sqlite3", isolation_level=None)) as db:
        db.execute("BEGIN")
        db.execute("SELECT count(*) FROM openings").fetchall()
        yield


def wait_until_gone(server, name):
    deadline = time.monotonic() + 15
    while files := on_disk(server, name):
        assert time.monotonic() < deadline, files
        time.sleep(0.1)


@pytest.mark.parametrize("killed", [False, True])
def test_a_reader_only_delays_the_erasure_on_disk(host, killed):
    event = HostedTournament.create(host, ["Ysolde Brackwater"])
    with reading(host):
        erase(event)
        event.enter("Bo")
        assert "warband.sqlite3-wal" in on_disk(host, b"Ysolde")
        if killed:
            host.kill_and_restart()
    wait_until_gone(host, b"Ysolde")


def test_an_erased_name_is_gone_from_a_leagues_routes_too(server):
    event = HostedTournament.create(server, ["Bo", "Xanthippe"], system="league", most_against=1)
    event.do("/games", players=["p1", "p2"])
    event.result(1, 1, "p1")
    assert "/rounds" in answers_with_traces(event, "organiser")
    erase(event, "p2")
    assert answers_with_traces(event, "organiser") == set()
