"""The review of a finished game, and the offers at a past moment."""

import json
import re
import threading
from html import unescape
from pathlib import Path

import pytest

from tests.service.web.seats import headers_of, page_of, part
from tests.support.client import HostedGame, refused, succeeded
from tests.support.duel import CONCEDE, STRIKE, passing
from tests.support.reviews import blundered, review_of
from tests.support.server import Server
from warband_core.game.review import chances
from warband_core.game.review.turning_points import Misplay, worst_of

PILE = Path(__file__).parents[1] / "pile.py"
APPRAISE = """
@hookimpl
def appraise(game, side):
    pile = game.state(Pile)
    return {} * (1 if bool(pile.left % 4) == (side == pile.due) else -1)
"""


def pile_game(folder, appraise=""):
    """Ann is winning until she takes 1 from 11, in entry 3."""
    (plugin := folder / "pile.py").write_text(PILE.read_text() + appraise)
    with Server(folder, "--plugin", plugin) as server:
        game = HostedGame.create(server, ["pile"])
        for turn, count in enumerate([1, 1, 1, 2, 1, 3, 2, 2]):
            game.act("ab"[turn % 2] + "1", {"type": "pile.take", "count": count})
        return review_of(game), game.server.http.get(f"/games/{game.id}/review").json()["html"]


def test_a_planted_blunder_is_the_first_turning_point_and_can_be_tried_again(server):
    game, blunder = blundered(server)
    review = review_of(game)
    first = review["turning_points"][0]
    assert (first["seq"], first["by"]) == (blunder, "a1")
    assert first["better"] in succeeded(game.get("/offers", "a1", at=blunder - 1))["offers"]
    chance = {point["seq"]: point["a"] for point in review["points"]}
    assert list(chance) == list(range(game.view()["seq"] + 1))
    assert (chance[0], chance[blunder - 1], review["points"][-1]["a"]) == (0.5, 1, 0)
    assert first["loss"] > 0.5 > chance[blunder]
    assert review_of(game, "b1") == review
    card = part(server.http.get(f"/games/{game.id}/review").json()["html"], f"turning-{blunder}")
    before, after, better = map(int, re.findall(r"(\d+)%", card))
    assert (before, after) == (100, pytest.approx(100 * chance[blunder], abs=0.5))
    assert after + 50 < better <= 100

    fork = succeeded(game.post("/forks", "a1", {"at": blunder - 1, "bots": {"b1": "expert"}}))
    assert "b1" not in fork["tokens"]
    fork = HostedGame(server, fork)
    fork.act("a1", first["better"]["action"])
    assert fork.view()["result"]["winner"] == "a"
    assert succeeded(fork.get("/audit"))["ok"]
    refused(game.post("/forks", "a1", {"bots": {"b1": "nobody"}}), 422, "cannot-compose")


def test_the_last_mistake_is_shown_however_many_were_worse():
    losses = {8: 1.0, 9: 0.9, 11: 0.3, 13: 1.0, 14: 0.8, 15: 0.2}
    found = [None, *(Misplay(seq, "a1", loss, b"") for seq, loss in losses.items())]
    assert [each.seq for each in worst_of(found)] == [8, 13, 9, 15]
    assert worst_of([None]) == []


def test_a_strangers_rules_get_the_same_review_on_any_scale(tmp_path_factory):
    small, large = (
        pile_game(tmp_path_factory.mktemp("pile"), APPRAISE.format(scale))[0]
        for scale in (2**-10, 2**10)
    )
    assert small == large
    [only] = small["turning_points"]
    assert (only["seq"], only["better"]["action"]["count"]) == (3, 3)


@pytest.mark.parametrize("appraise", ["", APPRAISE.format("1 / 0")], ids=["none", "failing"])
def test_rules_that_cannot_appraise_get_an_explanation(tmp_path, appraise):
    review, html = pile_game(tmp_path, appraise)
    assert review["points"] == review["turning_points"] == []
    assert "appraise" in review["unavailable"]
    assert part(html, "no-review")


def test_it_is_worked_out_once_beside_play_and_afresh_for_another_result(game, monkeypatch):
    refused(game.get("/review"), 409, "no-result")
    go_on, weighed, chance_of = threading.Event(), [], chances.chance_of

    def held_up(*values):
        assert go_on.wait(60)
        weighed.append(values)
        return chance_of(*values)

    monkeypatch.setattr(chances, "chance_of", held_up)
    game.act("a1", CONCEDE)
    for _ in range(3):
        waiting = game.get("/review")
        assert (waiting.status_code, waiting.headers["retry-after"]) == (202, "1")
        assert waiting.json()["points"] == []
    succeeded(game.post("/story", "a1", {"text": "Alas."}))
    go_on.set()
    review = review_of(game)
    assert 5 not in [each["seq"] for each in review["turning_points"]]
    assert (review_of(game, "a1"), len(weighed)) == (review, 6)

    succeeded(game.post("/undo", "judge", {"to": 4, "reason": "A slip."}))
    refused(game.get("/review"), 409, "no-result")
    assert not part(page_of(game, "a1", review=1), "review")
    seq = succeeded(game.post("/rulings", "judge", {"reason": "Time.", "result": {}}))["seq"]
    assert review_of(game)["points"] == [*review["points"][:5], {"seq": seq, "a": 0.5}]


def test_past_offers_are_those_that_the_caller_had(game):
    had = {}
    for seat, action in [("a1", STRIKE), ("a1", passing("a1")), ("b1", CONCEDE)]:
        had |= {(by, game.view()["seq"]): game.get("/offers", by).json() for by in ("a1", "b1")}
        game.act(seat, action)
    assert {(by, at): game.get("/offers", by, at=at).json() for by, at in had} == had
    assert succeeded(game.get("/offers", at=4))["offers"] == []
    refused(game.get("/offers", "a1", at=99), 404, "no-such-entry")
    listed = part(page_of(game, review=1, at=4), "choices")
    choices = re.findall(r'<li><button[^>]* data-carry="([^"]*)">(<span)?', listed)
    marked = [(json.loads(unescape(carried))["action"], bool(tag)) for carried, tag in choices]
    played = game.entries()[5]["action"]
    assert marked == [(o["action"], o["action"] == played) for o in had["a1", 4]["offers"]]
    assert sum(is_played for _, is_played in marked) == 1


def test_nothing_of_a_review_is_shown_before_the_result(secret_game):
    assert not part(page_of(secret_game, "b1", review=1, at=1), "choices")
    page = f"/games/{secret_game.id}/review"
    assert (
        secret_game.server.http.get(page, headers=headers_of(secret_game, "b1")).status_code == 409
    )
