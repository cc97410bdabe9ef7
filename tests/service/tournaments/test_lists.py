import io
import zipfile

import pytest

from tests.service.sheets.workbooks import xlsx
from tests.support.client import refused, succeeded
from tests.support.tournament import HostedTournament

REAVER, MENDER = b'loadout = "reaver"', b'{"loadout": "mender"}'
PAST = "2020-01-01T09:00:00+01:00"


def collecting(server, players=2, **terms):
    return HostedTournament.create(server, players, **{"rules": ["warband"], "lists": True} | terms)


def revisions(event, player, by=None):
    found = succeeded(event.get(f"/players/{player}/list", by))["revisions"]
    return [each["actions"] and each["actions"][0]["loadout"] for each in found]


def everything_public(event):
    archive = zipfile.ZipFile(io.BytesIO(event.export("p2")))
    files = [archive.read(name) for name in ("log.jsonl", "openings.jsonl")]
    return b"".join([*files, event.get("/log", "p2").content])


def test_a_list_is_sealed_until_opened_and_earlier_revisions_stay_sealed(server):
    event = collecting(server, hosted=False)
    succeeded(event.put_list("p1", MENDER))
    succeeded(event.put_list("p1", REAVER))
    assert [each["has_list"] for each in event.players().values()] == [True, False]
    assert "game" not in event.pair()["tables"][0]
    assert revisions(event, "p1", "p1") == ["mender", "reaver"]
    for viewer in (None, "p2", "organiser"):
        assert revisions(event, "p1", viewer) == [None, None]
    assert b'"loadout":"reaver"' not in everything_public(event)

    event.do("/lists/open")
    assert revisions(event, "p1") == [None, "reaver"]
    assert b'"loadout":"reaver"' in everything_public(event)
    assert b'"loadout":"mender"' not in everything_public(event)
    refused(event.put_list("p1", MENDER), 422)


def test_publishing_hosted_games_opens_the_lists_and_musters_them_every_round(server):
    event = collecting(server, 3)
    succeeded(event.put_list("p1", xlsx([["Loadout"], ["Reaver"]])))
    succeeded(event.put_list("p2", MENDER))
    event.pair([["p1", "p2"], ["p3", None]], draft=True)
    assert revisions(event, "p1") == [None]
    table = event.do("/rounds/1/publish")["tables"][0]
    assert revisions(event, "p1") == ["reaver"]
    assert event.game(table).view()["state"]["warband"]["units"].keys() == {"a1-1", "b1-1"}
    event.result(1, 1, "p1")

    game = event.game(event.pair([["p3", "p1"], ["p2", None]])["tables"][0])
    assert game.view()["state"]["warband"]["units"].keys() == {"b1-1"}
    game.act("p3", {"type": "warband.muster", "loadout": "mender"})
    assert succeeded(event.get("/audit"))["ok"]


@pytest.mark.parametrize("rules", [["first-blood"], ["first-blood", "warband"]])
def test_first_blood_lists_are_mustered_too(server, rules):
    event = collecting(server, rules=rules)
    for player in ("p1", "p2"):
        succeeded(event.put_list(player, b'profiles = ["ogre", "levy", "pikes"]'))
    game = event.game(event.pair()["tables"][0])
    for seq, seat in enumerate(("a1", "b1"), 1):
        assert game.entries(seat)[seq]["action"]["profiles"] == ["ogre", "levy", "pikes"]


@pytest.mark.parametrize(
    "file",
    [
        b'loadout = "dragon"',
        b'units = ["reaver", "reaver"]',
        b'{"cards": [{"name": "Club", "type": "HAND", "power": 3, "armour": 0}]}',
        b"{",
        b"",
    ],
)
def test_the_rules_check_a_list_and_a_bad_one_is_not_kept(server, file):
    event = collecting(server)
    answer = event.put_list("p1", file)
    assert answer.status_code in (400, 422)
    assert "{a1}" not in answer.text
    assert revisions(event, "p1", "p1") == []


def test_after_the_deadline_only_staff_change_a_list_and_say_why(server):
    event = collecting(server, lists=False)
    refused(event.put_list("p1", REAVER), 409, "no-lists")
    event.do("/settings", list_deadline="2999-01-01T09:00:00Z")
    succeeded(event.put_list("p1", REAVER))
    refused(event.put_list("p1", MENDER, by="p2"), 403)
    event.do("/settings", list_deadline=PAST)
    assert "deadline" in refused(event.put_list("p1", MENDER), 422)["detail"]
    refused(event.put_list("p1", MENDER, by="organiser"), 400, "reason-required")
    succeeded(event.put_list("p1", MENDER, by="organiser", reason="Sent in time by post."))
    assert revisions(event, "p1", "p1") == ["reaver", "mender"]
