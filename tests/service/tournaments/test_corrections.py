"""Putting slips right over HTTP. The rules are tested in core."""

import csv
import io
import re

from tests.service.web.test_tournament_tasks import html
from tests.support.client import refused, succeeded
from tests.support.server import warband
from tests.support.tournament import ORGANISER, HostedTournament

WHY = {"reason": "A slip"}
PAIRS = [["p1", "p2"], ["p3", "p4"], ["p5", "p6"]]


def test_a_namesake_is_warned_of_and_can_be_removed_with_their_token(server):
    event = HostedTournament.create(server, ["Zoë", "Bo"], registration=True)
    assert event.do("/players", name="Cy")["warnings"] == []
    again = event.do("/players", None, name="zoe")
    assert len(again["warnings"]) == 1
    event.tokens["p4"] = again["token"]
    seq = succeeded(event.delete("/players/p4"))["seq"]
    assert list(event.players()) == sorted(event.standings()) == ["p1", "p2", "p3"]
    refused(event.get("", "p4"), 401)
    refused(event.delete("/players/p4"), 404)
    event.do("/undo", seq=seq)
    assert event.view("p4")["you"] == "p4"


def test_who_never_played_is_marked_and_not_counted(server):
    event = HostedTournament.create(server, 2)
    event.play_round()
    event.enter("Late")
    standings = succeeded(event.get("/standings"))
    assert standings["ranked"] == 2
    assert [row["never_played"] for row in standings["standings"]] == [False, False, True]
    sheet = csv.DictReader(io.StringIO(event.get("/standings.csv").content.decode("utf-8-sig")))
    assert [bool(row["note"]) for row in sheet] == [False, False, True]


def test_a_stale_draft_is_among_the_warnings(server):
    event = HostedTournament.create(server, 6)
    event.play_round(PAIRS)
    event.pair(draft=True)
    assert event.view()["warnings"] == []
    event.result(1, 1, "p2", **WHY)
    assert len(event.view()["warnings"]) == 1
    refused(event.post("/rounds/2/publish", ORGANISER, {"unless_stale": True}), 409, "stale-draft")
    event.do("/rounds/2/publish")


def test_corrections_are_retried_restarted_and_restored(server, tmp_path):
    event = HostedTournament.create(server, 7, rules=["warband"])
    succeeded(event.delete("/players/p7"))
    event.pair(PAIRS)
    event.result(1, 1, "p1")
    writes = [
        ("DELETE", "/rounds/1/tables/1/result", WHY),
        ("POST", "/rounds/1/swap", {"players": ["p2", "p3"], **WHY}),
        ("PUT", "/rounds/1/tables/1/result", {"winner": "p3"}),
        ("POST", "/undo", {"seq": event.view()["seq"] + 3}),
        ("POST", "/settings", {"name": "Cup", "scoring": {"win": 2}, "tiebreaks": ["vp"]}),
    ]

    def send():
        return [
            succeeded(event.request(method, path, ORGANISER, f"key {n}", json=body))
            for n, (method, path, body) in enumerate(writes)
        ]

    first = send()
    assert [table["players"] for table in first[1]["tables"]] == [
        ["p1", "p3"], ["p2", "p4"], ["p5", "p6"],
    ]  # fmt: skip
    server.kill_and_restart()
    assert send() == first
    view = event.view(ORGANISER)
    assert (view["name"], view["scoring"]["bye"], view["tiebreaks"]) == ("Cup", 2, ["vp"])
    assert (view["seq"], view["undo"]["seq"]) == (first[-1]["seq"],) * 2
    assert event.view("p1")["undo"] is None
    assert re.findall(r'data-kind="(.*?)"', html(event, "", "p4").text) == ["swapped"]
    assert event.game(event.table(1, 1)).play()["result"]
    succeeded(event.delete("/players/p7/name"))
    assert succeeded(event.get("/audit"))["complete"]
    backup, restored = tmp_path / "backup.zip", tmp_path / "restored"
    assert warband("backup", backup, "--data", server.data).returncode == 0
    assert warband("restore", backup, "--data", restored).returncode == 0
    assert warband("verify", "--data", restored).returncode == 0
