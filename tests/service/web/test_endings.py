"""What a game's page says of how it is won, how it ended, and what conceding would do."""

import re

import pytest

from tests.service.web.seats import page_of, part
from tests.support.client import HostedGame, succeeded
from tests.support.duel import CONCEDE, duel, passing
from warband_core.rules.loading.catalogue import Catalogue

TEAMS = [["Ann", "Cy"], ["Bo"]]


def test_the_way_to_win_and_the_rules_are_in_sight(server, game):
    html = page_of(game)
    assert Catalogue.installed().get("warband").manifest.goal in part(html, "goal")
    assert 'href="/rules/warband"' in part(html, "rules")


def test_a_draw_is_announced_and_then_explained_by_the_rules(server):
    game = duel(server, options={"warband": {"quiet_rounds": 2}})
    for seat in ("a1", "b1"):
        game.act(seat, passing(seat))
    assert "#W22" in part(page_of(game), "goal")
    for seat in ("a1", "b1"):
        game.act(seat, passing(seat))
    html = page_of(game, "a1")
    assert "#W22" in part(html, "why")
    assert "Units" in part(html, "counted")
    assert "(quiet)" not in html


def test_a_ruling_gives_its_reason_and_the_winners_score_first(game):
    result = {"winner": "b", "score": {"a": 2, "b": 7}}
    succeeded(game.post("/rulings", "judge", {"reason": "Slow play", "result": result}))
    html = page_of(game, "a1")
    assert "7–2" in part(html, "status")
    assert re.findall(r"(\w+)&nbsp;<b>(\d+)", part(html, "counted")) == [("Bo", "7"), ("Ann", "2")]
    assert "Slow play" in part(html, "why")


def test_an_agreement_gives_the_proposers_reason_and_a_concession_its_player(server, game):
    succeeded(game.post("/rulings", "a1", {"reason": "The hall closes"}))
    succeeded(game.post("/rulings/5/accept", "b1"))
    assert "The hall closes" in part(page_of(game), "why")
    conceded = duel(server)
    conceded.act("b1", CONCEDE)
    html = page_of(conceded)
    assert "Bo" in part(html, "why")
    assert "conceded" in part(html, "counted")
    assert "data-gain" not in html


def test_an_agreed_win_has_no_empty_score_and_leads_to_its_story(game):
    succeeded(game.post("/rulings", "a1", {"reason": "He yields", "result": {"winner": "a"}}))
    succeeded(game.post("/rulings/5/accept", "b1"))
    html = page_of(game)
    assert "0–0" not in html
    assert not part(html, "read-story")
    succeeded(game.post("/story", "a1", {"text": "The mill stands empty."}))
    assert "report.html" in part(page_of(game), "read-story")


@pytest.mark.parametrize(
    ("seat", "undo", "ends", "taken_back_by", "status"),
    [
        ("a2", "consent", "no", "you-at-once", "done"),
        ("b1", "consent", "yes", "the-other-side", "requested"),
        ("b1", "free", "yes", "you", "done"),
        ("a2", "judge", "no", "a-judge", 403),
    ],
)
def test_the_warning_before_conceding_is_true(server, seat, undo, ends, taken_back_by, status):
    game = HostedGame.create(server, sides=TEAMS, undo=undo)
    warned = re.search(r'data-ends="(\w+)" data-taken-back-by="([\w-]+)"', page_of(game, seat))
    assert warned.groups() == (ends, taken_back_by)
    game.act(seat, CONCEDE)
    assert bool(game.view()["result"]) == (ends == "yes")
    assert game.post("/undo", seat).json()["status"] == status
