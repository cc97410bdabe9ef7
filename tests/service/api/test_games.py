"""Creating, reading and playing a game."""

import base64
import io
import zipfile
from xml.etree import ElementTree

import pytest

from tests.support.client import HostedGame, refused, succeeded
from tests.support.duel import CONCEDE, MUSTER, STEP_BACK, STRIKE, passing, position
from warband_core.log.keys import VerifierKey
from warband_core.log.merkle import Tree

NEW = {"rules": ["warband"], "sides": [["Ann"], ["Bo"]]}


def test_only_rules_and_sides_are_needed(server):
    response = server.http.post("/v1/games", json=NEW)
    assert response.status_code == 201
    assert response.json()["seq"] == 0
    game = HostedGame(server, response.json())
    assert set(game.tokens) == {"a1", "b1"}
    view = game.view("b1")
    assert (view["id"], view["you"]) == (game.id, "b1")
    assert (view["undo"], view["judge"]) == ("consent", False)
    assert view["rules"] == [{"name": "warband", "version": 1}]
    assert (view["stage"], view["result"]) == ("deployment", None)
    assert view["waiting_for"] == ["a1", "b1"]


@pytest.mark.parametrize(
    ("terms", "status", "named"),
    [
        ({"rules": []}, 400, "rules"),
        ({"rules": ["chess"]}, 422, "chess"),
        ({"sides": [["Ann"]]}, 400, "sides"),
        ({"sides": [["Ann"], []]}, 400, "sides"),
        ({"sides": [["Ann"], [" "]]}, 400, "b1"),
        ({"sides": [["A\0nn"], ["Bo"]]}, 400, "control character"),
        ({"sides": [["Ann"] * 65, ["Bo"]]}, 422, "64"),
        ({"undo": "never"}, 400, "undo"),
        ({"judge": "true"}, 400, "judge"),
        ({"jugde": True}, 400, "jugde"),
        ({"options": {"chess": {}}}, 400, "chess"),
        ({"options": {"warband": {"units_per_player": "2"}}}, 400, "units_per_player"),
        ({"options": {"warband": {"units_per_player": 10**30}}}, 400, "units_per_player"),
        ({"options": {"warband": {"unit_points": 1, "own_cards": False}}}, 422, "W7"),
        ({"packs": ["= no"]}, 400, "TOML"),
    ],
)
def test_a_game_that_cannot_be_played_is_refused_at_once(server, terms, status, named):
    before = server.sql("SELECT count(*) FROM logs")
    assert named in refused(server.http.post("/v1/games", json=NEW | terms), status)["detail"]
    assert server.sql("SELECT count(*) FROM logs") == before


def test_a_pack_belongs_to_its_game_alone(server):
    pack = '[warband.cards.ladle]\nname = "Ladle"\ntype = "hand"\npower = 4\narmour = 1\n'
    muster = {"type": "warband.muster", "cards": ["ladle"]}
    game = HostedGame.create(server, packs=[pack])
    game.act("a1", muster)
    assert game.view()["state"]["warband"]["units"]["a1-1"]["power"] == 4
    refused(HostedGame.create(server).post("/actions", "a1", {"action": muster}), 422)


def test_offers_alone_play_a_game_to_its_result(server):
    game = HostedGame.create(server, sides=[["Ann", "Al"], ["Bo"]])
    view = game.play(seed=3)
    assert (view["stage"], view["waiting_for"]) == ("ended", [])
    assert set(view["result"]) == {"winner", "reason", "score"}
    assert game.offers("a1") == []
    report = succeeded(game.get("/audit"))
    assert (report["ok"], report["complete"], report["seq"]) == (True, True, view["seq"])


def test_every_offer_is_legal_and_none_is_to_concede(game):
    offers = game.offers("a1")
    assert offers
    for offer in offers:
        assert offer["label"]
        assert offer["action"] != CONCEDE
        assert game.post("/checks", "a1", {"action": offer["action"]}).status_code == 200
    assert game.offers("b1") == game.offers("judge") == game.offers(None) == []


def test_an_action_answers_with_its_events_and_a_receipt_for_the_whole_log(server, game):
    response = game.post("/actions", "a1", {"action": STRIKE, "after": 4})
    answer = response.json()
    assert (response.status_code, answer["seq"]) == (201, 5)
    assert [event["type"] for event in answer["events"]] == ["warband.played", "warband.struck"]
    assert game.view()["state"]["warband"]["units"]["b1-1"]["power"] == 3
    key, tree = VerifierKey.parse(succeeded(server.http.get("/v1/key"))["key"]), Tree()
    for line in game.lines():
        tree.append(line)
    root = base64.b64encode(tree.root(6)).decode()
    assert key.open(answer["receipt"]) == f"{key.name}/{game.id}\n6\n{root}\n"
    assert succeeded(game.get("/log"))["receipt"] == answer["receipt"]


def test_a_check_appends_nothing_and_shows_no_events(game):
    assert succeeded(game.post("/checks", "a1", {"action": STRIKE})) == {"ok": True, "seq": 4}
    assert game.view()["seq"] == 4


def test_an_earlier_moment_can_be_viewed_and_drawn(game):
    then, picture = game.view(), game.get("/board.svg")
    game.act("a1", STRIKE)
    assert game.view(at=4) == then
    assert position(game.view()) != position(then)
    assert picture.headers["content-type"].startswith("image/svg+xml")
    assert game.get("/board.svg", at=4).text == picture.text != game.get("/board.svg").text
    for path in ("", "/board.svg"):
        refused(game.get(path, at=6), 404, "no-such-entry")


def test_names_and_narration_stay_text(server):
    name = '<script>"{b1}" & Zoë</script>'
    game = HostedGame.create(server, sides=[[name], ["Bo"]])
    game.act("a1", MUSTER, narration="For {b1}!\n\nid: 9")
    entry = game.entries()[1]
    assert entry["text"].startswith(f"{name} fields")
    assert entry["text"].endswith("“For {b1}! id: 9”")
    board = ElementTree.fromstring(game.get("/board.svg").text)
    assert not [element for element in board.iter() if element.tag.endswith("script")]
    assert "Zoë".encode() not in b"".join(game.lines())


def test_the_log_is_read_by_the_page(game):
    def page(**query):
        answer = succeeded(game.get("/log", **query))
        return [entry["seq"] for entry in answer["entries"]], answer["next"]

    assert page() == ([0, 1, 2, 3, 4], None)
    assert page(limit=2) == ([0, 1], 1)
    assert page(after=1, limit=2) == ([2, 3], 3)
    assert page(after=2, limit=2) == ([3, 4], None)
    assert page(after=4) == page(after=10**14) == ([], None)
    entry = game.entries()[1]
    assert set(entry) == {"seq", "at", "by", "action", "events", "text", "undone"}
    assert (entry["by"], entry["action"], entry["undone"]) == ("a1", MUSTER, False)


def test_an_export_holds_the_stored_lines_byte_for_byte(server, game):
    response = game.get("/export")
    assert f'filename="{game.id}.warband"' in response.headers["content-disposition"]
    files = zipfile.ZipFile(io.BytesIO(response.content))
    assert files.namelist() == ["log.jsonl", "openings.jsonl", "checkpoint", "key"]
    stored = server.sql("SELECT line FROM entries WHERE log = ? ORDER BY seq", game.id)
    assert files.read("log.jsonl") == b"".join(line + b"\n" for (line,) in stored)


def test_conceding_ends_the_game_out_of_turn(game):
    game.act("b1", CONCEDE)
    assert game.view()["result"]["winner"] == "a"
    refused(game.post("/actions", "a1", {"action": STEP_BACK}), 422, "game-over")


def test_a_judge_acts_for_a_seat_openly(game):
    game.act("judge", passing("a1"), **{"for": "a1", "reason": "Her phone died"})
    entry = game.entries("b1")[5]
    assert (entry["by"], entry["for"], entry["reason"]) == ("judge", "a1", "Her phone died")
    assert "Ann" in entry["text"]
    report = succeeded(game.get("/audit"))
    assert report["ok"]
    assert [(n["seq"], n["kind"], n["flagged"]) for n in report["notes"]] == [
        (5, "acted-for", True)
    ]


def test_a_secret_is_its_own_sides_until_the_result(secret_game):
    def known_to(viewer):
        openings = zipfile.ZipFile(io.BytesIO(secret_game.export(viewer))).read("openings.jsonl")
        texts = [secret_game.get(path, viewer).text for path in ("", "/log")]
        knows = {"swordfish" in text for text in [*texts, openings.decode()]}
        report = succeeded(secret_game.get("/audit", viewer))
        assert report["ok"]
        return knows | {report["complete"]}

    assert known_to("a1") == {True}
    assert known_to("b1") == known_to("judge") == known_to(None) == {False}
    secret_game.act("b1", CONCEDE)
    assert known_to(None) == {True}
