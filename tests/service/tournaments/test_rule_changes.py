"""Plugins that change while a tournament is running."""

import pytest

from tests.service.cli.test_recheck import FIRST, KEEPING
from tests.support.client import refused, succeeded
from tests.support.server import Server
from tests.support.tournament import HostedTournament
from warband_core.game.start import versions_of

COMMENTED = FIRST + "# The same rules.\n"
TIEBREAK = """
from warband_core import *

@hookimpl
def tiebreaks():
    def measure(ranking, entrant, tied):
        return Measure(+int(entrant.id[1:]), "")
    return [Tiebreak(id="arrival", name="Arrival", summary="", measure=measure)]

@hookimpl
def pairing_systems():
    def pair(field):
        ids = [entrant.id for entrant in field.players]
        return list(zip(ids[::2], ids[1::2]))
    return [PairingSystem(id="in-order", name="In order", pair=pair, rounds=int, keeps=())]
"""


@pytest.fixture
def host(tmp_path):
    (rule := tmp_path / "omens.py").write_text(FIRST)
    (tiebreak := tmp_path / "arrival.py").write_text(TIEBREAK)
    with Server(tmp_path, "--plugin", rule, "--plugin", tiebreak) as server:

        def upgrade(name, source):
            (tmp_path / f"{name}.py").write_text(source)
            server.kill_and_restart()

        server.upgrade = upgrade
        yield server


def after_one_round(server, **terms):
    event = HostedTournament.create(server, 4, **{"rules": ["warband", "omens"]} | terms)
    event.play_round()
    return event


def flagged(event):
    audit = succeeded(event.get("/audit"))
    assert (audit["faults"], audit["complete"]) == ([], True)
    return [note for note in audit["notes"] if note["kind"] == "rules" and note["flagged"]]


def version_played(event, paired, plugin="omens"):
    rules = succeeded(event.game(paired["tables"][0]).get(""))["rules"]
    return next(each["version"] for each in rules if each["name"] == plugin)


@pytest.mark.parametrize(("source", "version"), [(KEEPING, 2), (COMMENTED, 1)], ids=["new", "code"])
def test_a_changed_house_rule_waits_for_the_organisers_reason(host, source, version):
    event = after_one_round(host)
    assert event.view()["rule_changes"] == []
    host.upgrade("omens", source)
    (change,) = event.view()["rule_changes"]
    assert (change["before"]["version"], change["now"]["version"]) == (1, version)
    for path, body in ("/rounds", {}), ("/cut", {"size": 2}), ("/finish", {}):
        refused(event.post(path, "organiser", body), 409, "rules-changed")
    refused(event.post("/versions", "organiser", {}), 400, "reason-required")
    refused(event.post("/versions", "p1", {"reason": "Mine"}), 403, "not-yours")
    bearer = {"authorization": f"Bearer {event.tokens['organiser']}"}
    assert "/api/versions" in host.http.get(f"/tournaments/{event.id}", headers=bearer).text
    accepted = event.do("/versions", reason="The errata")["seq"]
    assert event.do("/versions", reason="The errata")["seq"] == accepted
    assert event.view()["rule_changes"] == []
    assert version_played(event, event.play_round()) == version
    (note,) = flagged(event)
    assert (note["code"], note["seq"]) == ("rules-accepted", accepted)
    assert "The errata" in note["text"]


@pytest.mark.parametrize(
    "source",
    [FIRST.replace("[Seen(min", "[Seen(-min"), FIRST.replace(".seen", ".read")],
    ids=["opposite", "renamed"],
)
def test_an_accepted_change_that_kept_its_version_fails_no_earlier_game(host, source):
    event = HostedTournament.create(host, 2, rules=["warband", "omens"])
    game = event.game(event.pair()["tables"][0])
    game.act("a1", {"type": "omens.pray", "level": 2})
    game.act("a1", {"type": "concede"})
    host.upgrade("omens", source)
    assert not succeeded(event.get("/audit"))["ok"]
    event.do("/versions", reason="The errata")
    audit = succeeded(event.get("/audit"))
    assert (audit["faults"], audit["complete"]) == ([], False)
    host.upgrade("omens", FIRST)
    assert succeeded(event.get("/audit"))["complete"]


def test_old_rules_put_back_need_no_entry(host):
    event = after_one_round(host)
    host.upgrade("omens", KEEPING)
    host.upgrade("omens", FIRST)
    event.play_round()
    assert flagged(event) == []


def test_a_plugin_that_the_event_does_not_use_stops_nothing(host):
    event = after_one_round(host)
    host.upgrade("arrival", TIEBREAK + "# Edited.\n")
    event.play_round()
    assert flagged(event) == []


def test_a_changed_pairing_system_waits_too(host):
    event = after_one_round(host, rules=None, system="in-order")
    host.upgrade("arrival", TIEBREAK + "# Edited.\n")
    refused(event.post("/rounds", "organiser", {"draft": True}), 409, "rules-changed")
    event.do("/versions", reason="A comment")
    assert event.pair()["round"] == 2


def test_a_ranking_made_with_an_earlier_tiebreak_is_unchecked_not_failed(host):
    event = after_one_round(host, rules=None, tiebreaks=["arrival"])
    event.do("/cut", size=2)
    host.upgrade("arrival", TIEBREAK.replace("+int", "-int"))
    refused(event.post("/rounds", "organiser", {}), 409, "rules-changed")
    event.do("/versions", reason="It was upside down")
    audit = succeeded(event.get("/audit"))
    assert (audit["ok"], audit["complete"]) == (True, False)


@pytest.mark.parametrize("source", [KEEPING, COMMENTED], ids=["new", "code"])
def test_format_1_plays_on_and_its_audit_flags_the_round(host, source):
    event = after_one_round(host, format=1)
    host.upgrade("omens", source)
    assert event.view()["rule_changes"] == []
    refused(event.post("/versions", "organiser", {"reason": "Why"}), 409, "old-format")
    paired = event.play_round()
    assert [(n["code"], n["seq"]) for n in flagged(event)] == [("rules-changed", paired["seq"])]


def test_a_host_that_skips_the_organiser_fails_its_audit(host, monkeypatch):
    event = after_one_round(host)
    host.upgrade("omens", KEEPING)
    monkeypatch.setattr("warband_core.tournament.versions.unaccepted_changes", lambda t: [])
    monkeypatch.setattr("warband_core.game.start.versions_of", newest)
    paired = event.play_round()
    faults = succeeded(event.get("/audit"))["faults"]
    assert [(f["code"], f["first"]) for f in faults] == [("wrong-terms", paired["seq"])]


@pytest.mark.parametrize("step", ["boards", "late team"])
def test_nor_can_it_skip_them_for_some_tables_of_teams(host, monkeypatch, step):
    terms = {"rules": ["warband", "omens"], "teams": {"size": 2, "play": "boards"}}
    event = HostedTournament.create(host, 8, **terms)
    for n in 1, 3, 5:
        event.do("/teams", name=f"Side {n}", players=[f"p{n}", f"p{n + 1}"])
    tables = event.pair()["tables"]
    late = event.do("/teams", name="Late", players=["p7", "p8"])["team"]
    host.upgrade("omens", KEEPING)
    monkeypatch.setattr("warband_core.tournament.versions.unaccepted_changes", lambda t: [])
    monkeypatch.setattr("warband_core.game.start.versions_of", newest)
    if step == "boards":
        players = [table["players"][0] for table in tables[1::-1]]
        done = event.do("/rounds/1/boards", team=tables[0]["teams"][0], players=players)
    else:
        done = event.do(f"/rounds/1/tables/{tables[-1]['table']}/seat", player=late)
    faults = succeeded(event.get("/audit"))["faults"]
    assert [(f["code"], f["first"]) for f in faults] == [("wrong-terms", done["seq"])]


def newest(plugins, format, keep):
    return versions_of(plugins, format)


def test_an_upgrade_of_warband_keeps_the_version_and_alarms_nobody(host, monkeypatch):
    monkeypatch.setattr("warband_core.tournament.versions.is_bundled", bool)
    monkeypatch.setattr("warband_core.tournament.audit.versions.is_bundled", bool)
    event = after_one_round(host)
    host.upgrade("omens", KEEPING)
    assert event.view()["rule_changes"] == []
    assert version_played(event, event.play_round()) == 1
    assert flagged(event) == []
