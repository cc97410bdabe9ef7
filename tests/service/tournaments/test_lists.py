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


def test_no_answer_shows_a_list_before_it_is_opened_or_an_earlier_revision_after(server):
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


@pytest.mark.parametrize(
    ("file", "status", "code"),
    [(b'loadout = "dragon"', 422, "illegal"), (b"{", 400, "malformed"), (b"", 400, "malformed")],
)
def test_a_bad_list_is_not_kept(server, file, status, code):
    event = collecting(server)
    assert "{p1}" not in refused(event.put_list("p1", file), status, code)["detail"]
    assert revisions(event, "p1", "p1") == []


def test_staff_give_the_reason_for_a_late_list_in_the_address(server):
    event = collecting(server, list_deadline=PAST)
    assert refused(event.put_list("p1", REAVER), 422, "illegal")["rule"] == "list-deadline"
    refused(event.put_list("p1", REAVER, by="organiser"), 400, "reason-required")
    workbook = xlsx([["Loadout"], ["Reaver"]])
    succeeded(event.put_list("p1", workbook, by="organiser", reason="Sent in time by post."))
    assert revisions(event, "p1", "p1") == ["reaver"]
    assert event.entries()[-1]["reason"] == "Sent in time by post."


def test_a_preview_names_what_was_read_and_seals_nothing(server):
    event = collecting(server, rules=["first-blood"])
    before = event.entries()
    preview = succeeded(event.put_list("p1", b"2x levy\nAxemen 140", check="true"))["preview"]
    assert [part["title"] for part in preview["face"]["parts"]] == ["Levy", "Levy", "Axemen"]
    assert dict(preview["face"]["numbers"])["Points"] == 290
    assert len(preview["remarks"]) == 2
    assert event.entries() == before
    assert "{" not in refused(event.put_list("p1", b"9x Ogre", check="true"), 422)["detail"]
    refused(event.put_list("p1", b"Levy", by="p2", check="true"), 403, "not-yours")

    assert succeeded(event.put_list("p1", b"2x levy\nAxemen 140")).keys() == {"seq", "receipt"}
    [sealed] = succeeded(event.get("/players/p1/list", "p1"))["revisions"]
    assert (sealed["actions"], sealed["face"]) == (preview["actions"], preview["face"])
    assert succeeded(event.get("/players/p1/list", "p2"))["revisions"][0]["face"] is None


TEXT = "<html><b>Zoë's</b> {p2}\n\n  10 Grots, 40 pts\n"


def test_an_event_without_rules_takes_any_text_and_shows_it_once_lists_open(server):
    event = HostedTournament.create(server, 2, lists=True)
    succeeded(event.put_list("p1", TEXT.replace("\n", "\r\n").encode("cp1252")))

    def seen():
        page = server.http.get(f"/tournaments/{event.id}/players/p1").text
        return succeeded(event.get("/players/p1/list", "p2"))["revisions"][0]["text"], page

    text, page = seen()
    assert text is None
    assert "Grots" not in page + everything_public(event).decode()
    event.do("/lists/open")
    text, page = seen()
    assert text == TEXT
    assert "&lt;/b&gt; {p2}\n\n  10 Grots" in page

    succeeded(event.request("DELETE", "/players/p1/name", "organiser", json={}))
    text, page = seen()
    assert text is None
    assert "Grots" not in page + everything_public(event).decode()
    assert succeeded(event.get("/audit"))["ok"]


@pytest.mark.parametrize(
    ("file", "status"),
    [(b"x" * 20_000, 200), (b"x" * 20_001, 413), (b" \n", 400), (b"", 400), (b"%PDF-1.7", 400)],
    ids=["longest", "too-long", "blank", "empty", "pdf"],
)
def test_a_text_list_has_limits(server, file, status):
    event = HostedTournament.create(server, 1, text_lists=True)
    assert event.put_list("p1", file).status_code == status
