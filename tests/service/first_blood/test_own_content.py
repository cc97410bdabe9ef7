"""Packs and rulesets, as a request or `--pack` brings them."""

import tomllib

import pytest

from tests.service.first_blood.table import card, muster, placing
from tests.support.client import HostedGame, refused, succeeded
from tests.support.packs import BRIDGED, CAUSEWAY, MARSH, edited
from tests.support.server import Server, warband

DEARER = edited(("points = 75", "points = 90"), ("power = 5", "power = 6"))


def with_eelers(server, **terms):
    game = HostedGame.create(server, BRIDGED, options=CAUSEWAY, **terms)
    for seat in ("a1", "b1"):
        game.act(seat, muster("Eelers"))
    return game


def eelers(game):
    """Their points, and the POWER that they start the battle with."""
    state = game.play(until=lambda view: view["state"]["warband"]["units"])["state"]
    return state["first-blood"]["lists"]["a"][0]["points"], state["warband"]["units"]["a-1"][
        "power"
    ]


def test_editing_or_deleting_a_pack_file_changes_no_existing_game(tmp_path):
    pack = tmp_path / "marsh.toml"
    pack.write_bytes(("\ufeff" + MARSH.replace("\n", "\r\n")).encode())
    with Server(tmp_path, "--pack", pack) as server:
        first, second = with_eelers(server), with_eelers(server)
        before = second.view("a1"), second.offers("a1")
        pack.write_text(DEARER)
        server.kill_and_restart()
        assert (eelers(first), eelers(with_eelers(server))) == ((75, 8), (90, 9))
        pack.unlink()
        server.flags = ()
        server.kill_and_restart()
        assert (second.view("a1"), second.offers("a1")) == before
        assert eelers(second) == (75, 8)
        assert second.play()["result"]
        (tmp_path / "game.warband").write_bytes(second.export())
        assert "marsh-folk" not in server.http.get("/v1/rules").text
    assert warband("verify", tmp_path / "game.warband").stdout.startswith("OK")


@pytest.mark.parametrize("sent", [str, tomllib.loads], ids=["toml", "json"])
def test_a_pack_sent_with_a_game_is_that_games_alone(server, sent):
    first, second = (with_eelers(server, packs=[sent(pack)]) for pack in (MARSH, DEARER))
    assert (eelers(first), eelers(second)) == ((75, 8), (90, 9))
    plain = HostedGame.create(server, BRIDGED)
    refused(plain.post("/actions", "a1", {"action": muster("eelers")}), 422)
    assert first.play()["result"]
    assert succeeded(first.get("/audit"))["complete"]


def stored(server):
    tables = server.sql("SELECT name FROM sqlite_master WHERE type = 'table'")
    return {name: server.sql(f"SELECT count(*) FROM {name}") for (name,) in tables}


OVERLAPPING = edited(('[[0, "2T/3"]', '[[0, "T/4"]'))


@pytest.mark.parametrize(
    ("terms", "status", "code", "named"),
    [
        ({"packs": [OVERLAPPING]}, 422, "bad-pack", "Pack 1, line 45: "),
        ({"packs": [MARSH, tomllib.loads(OVERLAPPING)]}, 422, "bad-pack", "Pack 2: first-blood."),
        ({"packs": ["[warband"]}, 400, "bad-pack", "TOML"),
        ({"packs": [{"warband": {"cards": []}}]}, 422, "bad-pack", "[warband.cards.id]"),
        ({"packs": [{"warband": {"cards": {"x": None}}}]}, 422, "bad-pack", "warband.cards.x"),
        ({"packs": [{"chess": {}}]}, 422, "bad-pack", "chess"),
        ({"rules": ["warband", "first-blood"]}, 422, "cannot-compose", "'first-blood'"),
        ({"rules": ["warband", "reported"]}, 422, "cannot-compose", "reported"),
        ({"rules": ["reported", "warband"]}, 422, "cannot-compose", "'first-blood'"),
        ({"rules": ["first-blood", "bridge"]}, 422, "cannot-compose", "'warband'"),
        ({"rules": ["first-blood", "First-Blood"]}, 422, "cannot-compose", "twice"),
        ({"options": CAUSEWAY}, 422, "unplayable", "'the-causeway'"),
        ({"options": {"first-blood": {"points": 1}}}, 422, "unplayable", " 1 "),
        ({"sides": [["Ann", "Al"], ["Bo"]]}, 422, "unplayable", "two"),
    ],
)
def test_a_game_that_cannot_be_made_is_refused_and_nothing_is_stored(
    server, terms, status, code, named
):
    before, body = stored(server), {"rules": BRIDGED, "sides": [["Ann"], ["Bo"]]} | terms
    assert named in refused(server.http.post("/v1/games", json=body), status, code)["detail"]
    assert stored(server) == before


def test_a_placement_off_the_table_is_refused_and_nothing_is_stored(server):
    game = placing(server)
    before = stored(server)
    problem = refused(game.post("/actions", "a1", {"action": card(0, 48, 10)}), 422)
    assert (problem["rule"], '1.25"' in problem["detail"]) == ("F8", True)
    assert stored(server) == before
