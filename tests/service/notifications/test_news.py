"""What the channel is told, and what it is not."""

import re
import time

import pytest

from tests.service.notifications.told import (
    NAMES,
    QUIET_SECONDS,
    assert_nothing_more,
    busy,
    named_in,
    serving,
)
from tests.support.channel import SECRET
from tests.support.client import refused, succeeded
from tests.support.duel import CONCEDE, MUSTER, duel
from tests.support.tournament import HostedTournament
from warband_service.notifications import notifier
from warband_service.notifications.text import LONGEST_BODY, inert

PAIRS = [["p1", "p2"], ["p3", "p4"], ["p5", None]]


def test_an_event_is_told_from_its_first_round_to_its_winner(host, channel):
    event = HostedTournament.create(host, NAMES, notify=True)
    event.pair(PAIRS)
    first = channel.next()
    assert first["title"] == "Spring Open"
    assert named_in(first["message"]) == ["Ann Bo", "Cy Di", "Ed"]
    assert first["message"].splitlines()[-1] == f"https://club.example/tournaments/{event.id}"
    event.do("/rounds/1/swap", players=["p2", "p5"], reason="Private matter")
    swapped = channel.text()
    assert named_in(swapped) == ["Ann Ed", "Bo"]
    with busy(host, channel):
        event.result(1, 1, "p5", vp={"p1": 3, "p5": 12})
        event.result(1, 2, "p3")
    results = channel.text()
    assert named_in(results) == ["Ed Ann", "Cy Di"]
    assert "12–3" in results
    event.result(1, 2, "p4", reason="Private matter")
    corrected = channel.text()
    assert named_in(corrected) == ["Di Cy"]
    event.do("/finish")
    assert named_in(channel.text())[0].startswith("Ed ")
    told = first["message"] + swapped + results + corrected
    assert not any(secret in told for secret in [*event.tokens.values(), "Private"])
    assert succeeded(event.get("/audit"))["ok"]


def test_drafts_lone_reports_undone_slips_and_erased_names_are_not_told(host, channel):
    event = HostedTournament.create(host, NAMES, notify=True)
    event.pair(PAIRS, draft=True)
    assert_nothing_more(host, channel)
    event.do("/rounds/1/publish")
    channel.next()
    with busy(host, channel):
        event.result(1, 1, "p1", by="p1")
        event.do("/undo", seq=event.result(1, 2, "p3")["seq"])
    with busy(host, channel):
        event.result(1, 2, "p4")
        succeeded(event.delete("/players/p4/name"))
    assert named_in(channel.text()) == ["Cy"]
    succeeded(event.delete("/rounds/1", reason="Wrong day"))
    assert "withdrawn" in channel.text()


def test_only_an_event_whose_organiser_chose_it_is_told(host, channel):
    casual, event = duel(host), HostedTournament.create(host, NAMES, rules=["warband"])
    event.pair(PAIRS)
    refused(event.post("/settings", "p1", {"notify": True}), 403)
    time.sleep(QUIET_SECONDS)
    casual.act("a1", CONCEDE)
    assert_nothing_more(host, channel)
    event.do("/settings", notify=True)
    event.result(1, 1, "p1", reason="Agreed")
    assert named_in(channel.text()) == ["Ann Bo"]
    with busy(host, channel):
        event.result(1, 2, "p3", reason="Agreed")
        event.do("/settings", notify=False)
    assert_nothing_more(host, channel)
    assert "notify" not in event.view()["settings"]
    event.do("/undo", seq=event.view("organiser")["undo"]["seq"])
    assert event.view()["settings"]["notify"] is True
    assert len(event.entries()) == event.view()["seq"] + 1


def test_it_is_refused_without_a_channel_and_in_an_old_log(server, host):
    asked = {"name": "Open", "notify": True}
    refused(server.http.post("/v1/tournaments", json=asked), 422, "no-channel")
    event = HostedTournament.create(server, notify=False)
    refused(event.post("/settings", "organiser", {"notify": True}), 422, "no-channel")
    refused(event.post("/settings", "organiser", {"notify": "json://127.0.0.1:0"}), 400)
    assert 'name="notify"' not in server.http.get("/").text
    old = HostedTournament.create(host, format=1, notify=False)
    refused(old.post("/settings", "organiser", {"notify": True}), 409, "old-format")


def test_a_turn_is_told_once_and_only_after_it_has_waited(host, channel):
    event = HostedTournament.create(host, NAMES[:2], rules=["warband"], notify=True)
    game = event.game(event.pair(PAIRS[:1])["tables"][0])
    channel.next()
    assert named_in(channel.text()) == ["Ann Bo"]
    game.act("a1", MUSTER)
    time.sleep(QUIET_SECONDS * 1.5)
    assert_nothing_more(host, channel)  # Bo has been told of this turn.
    with busy(host, channel):
        game.act("b1", MUSTER | {"loadout": "mender"})
        time.sleep(QUIET_SECONDS * 1.2)
        game.play(until=lambda view: view["seq"] >= 6)
        [due] = game.view()["waiting_for"]
    assert named_in(channel.text()) == [{"a1": "Ann", "b1": "Bo"}[due]]
    game.act("b1", CONCEDE)
    assert named_in(channel.text()) == ["Ann Bo"]
    time.sleep(QUIET_SECONDS * 1.2)
    assert_nothing_more(host, channel)


def test_a_restart_and_a_second_node_repeat_nothing(tmp_path, channel, new_database):
    store = {"data": tmp_path / "data", "database": new_database()}
    with serving(tmp_path, channel, **store) as one, serving(tmp_path, channel, **store) as two:
        event = HostedTournament.create(one, NAMES[:2], rules=["warband"], notify=True)
        with busy(one, channel):
            table = event.pair(PAIRS[:1])["tables"][0]
            event.game(table).act("a1", MUSTER)
            event.server = two
            event.game(table).act("b1", MUSTER)
            [due] = event.game(table).view()["waiting_for"]
            assert named_in(channel.text()) == [{"a1": "Ann", "b1": "Bo"}[due]]
        assert named_in(channel.text()) == ["Ann Bo"]
        one.kill_and_restart()
        event.server = one
        event.game(table).view()
        time.sleep(QUIET_SECONDS * 1.2)
        assert_nothing_more(one, channel)


def test_nobody_floods_the_channel(host, channel, monkeypatch):
    monkeypatch.setattr(notifier, "MOST_AT_ONCE", 2)
    monkeypatch.setattr(notifier, "SECONDS_APART", 1.0)
    monkeypatch.setattr(notifier, "MOST_EVENTS", 2)
    events = [HostedTournament.create(host, 2, f"Cup {n}", notify=True) for n in range(4)]
    began = time.monotonic()
    with busy(host, channel):
        for event in events:
            event.pair()
    assert [channel.next()["title"] for _ in range(2)] == ["Cup 0", "Cup 1"]
    assert time.monotonic() - began >= 1
    assert_nothing_more(host, channel)
    assert time.monotonic() - began >= 2


def test_a_long_round_is_cut_short_and_keeps_its_link(host, channel):
    names = [f"@everyone {n} [x](https://a.example) {'w' * 50}" for n in range(24)]
    event = HostedTournament.create(host, names, "<!channel>", notify=True)
    event.pair()
    told = channel.next()
    *lines, link = told["message"].splitlines()
    assert LONGEST_BODY - 300 < len(told["message"]) <= LONGEST_BODY
    assert link.endswith(event.id)
    assert not re.search(r"[@<\[]|//|a\.example", told["title"] + "".join(lines))


@pytest.mark.parametrize(
    ("name", "told"),
    [
        ("Zoë O'Neil-Smith (Club 2.0)", "Zoë O'Neil-Smith (Club 2.0)"),
        ("J. R. Smith, 18:30", "J. R. Smith, 18:30"),
        ("<@&12> ＠here", "‹(at)&12› (at)here"),
        ("**a** `b` ||c|| /d #e", "∗∗a∗∗ 'b' ¦¦c¦¦ ∕d ♯e"),
        ("www.a.example a.\u200bexample", "www. a. example a. example"),
        ("192.0.2.1 \u202eoB", "192. 0. 2.1 oB"),
    ],
)
def test_a_name_stays_text(name, told):
    assert inert(name) == told


def test_a_failure_is_logged_and_counted_without_the_address(host, channel):
    channel.status = 500
    event = HostedTournament.create(host, NAMES, notify=True)
    event.pair(PAIRS)
    channel.next()
    channel.status = 200
    event.result(1, 1, "p1")
    assert named_in(channel.text()) == ["Ann Bo"]
    log, metrics = host.log_file.read_text(), host.http.get("/metrics").text
    [warning] = [line for line in log.splitlines() if '"warning"' in line]
    assert event.id in warning
    assert "500" in warning
    assert 'warband_notifications_total{outcome="failed"} 1.0' in metrics
    stored = b"".join(file.read_bytes() for file in host.data.iterdir()).decode("latin-1")
    assert SECRET not in log + metrics + stored + host.http.get("/").text
