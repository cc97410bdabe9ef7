"""What needs tracked positions says so where they are untracked."""

import pytest

from tests.support.server import Server
from warband_core import LocalGame
from warband_rules.first_blood import Content
from warband_rules.first_blood.faces import tactic_face

PACK = """
[first-blood.tactics.ambush]
name = "Ambush"
needs_positions = true

[first-blood.scenarios.hill]
name = "Hill"
zone_a = { y = [0, 12] }
zone_b = { y = [36, 48] }
tactics = ["ambush", "dug-in"]
"""
PLAIN = {"id", "seq", "receipt", "tokens"}
WIDE = """
from warband_core import hookimpl

@hookimpl
def first_blood_distance_bonus(distance):
    return 3 * (distance == "enemy-gap")
"""


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("untracked")
    (folder / "wide.py").write_text(WIDE)
    with Server(folder, "--plugin", folder / "wide.py") as server:
        yield server


def create(server, scenario, positions, pack=PACK, rules=()):
    options = {"first-blood": {"scenario": scenario, "positions": positions}}
    body = {"rules": ["first-blood", *rules], "sides": [["Ann"], ["Bo"]], "options": options}
    return server.http.post("/v1/games", json=body | {"packs": [pack]})


@pytest.mark.parametrize(
    ("scenario", "rules", "named"),
    [("the-ford", [], "Outriders"), ("hill", [], "Ambush"), ("blood-feud", ["wide"], "house rule")],
)
def test_a_new_game_and_its_page_say_what_is_left_to_the_players(server, scenario, rules, named):
    created = create(server, scenario, "untracked", rules=rules).json()
    [notice] = created["notices"]
    assert named in notice
    assert notice.partition(" (R0)")[0] in server.http.get(f"/games/{created['id']}").text
    assert create(server, scenario, "tracked", rules=rules).json().keys() == PLAIN


def test_nothing_is_said_where_nothing_needs_positions(server):
    assert create(server, "blood-feud", "untracked").json().keys() == PLAIN


def test_a_scenario_that_needs_positions_is_refused_without_them(server):
    pack = PACK + "needs_positions = true\n"
    refused = create(server, "hill", "untracked", pack)
    assert (refused.status_code, refused.json()["rule"]) == (422, "R0")
    assert create(server, "hill", "tracked", pack).status_code == 201
    assert create(server, "hill", "tracked", PACK + 'needs_positions = "x"').status_code == 422


def test_only_a_tactic_that_needs_positions_has_another_card():
    def cards(positions):
        view = LocalGame(["first-blood"], options={"first-blood": {"positions": positions}}).view()
        return {tactic: tactic_face(view, tactic) for tactic in view.content(Content).tactics}

    tracked, untracked = cards("tracked"), cards("untracked")
    assert [tactic for tactic in tracked if tracked[tactic] != untracked[tactic]] == ["outriders"]


def test_content_that_does_not_use_the_field_is_recorded_without_it():
    assert b"needs_positions" not in LocalGame(["first-blood"])._game.log.lines[0]
