"""What a game's page invites its players to tell, and what it says before they answer."""

from tests.service.web.seats import page_of, part
from tests.support.client import HostedGame, succeeded
from tests.support.duel import CONCEDE, STRIKE


def test_the_struck_player_is_asked_once_and_then_for_an_epilogue(game):
    blow = game.act("a1", STRIKE, narration="He swings low.")["seq"]
    assert f'data-tell="{blow}"' in part(page_of(game, "b1"), "describe-blow")
    assert not part(page_of(game, "a1"), "describe-blow")
    told = succeeded(game.post("/story", "b1", {"text": "She reels.", "about": blow}))["seq"]
    html = page_of(game, "b1")
    assert not part(html, "describe-blow")
    assert "She reels." in part(html, f"passage-{told}").partition("data-ask")[2]
    game.act("b1", CONCEDE)
    assert 'id="epilogue"' in part(page_of(game, "b1"), "result")


def test_only_a_team_is_told_that_its_first_answer_settles_it(server):
    for asker, asked, told in (("b1", "a2", True), ("a1", "b1", False)):
        game = HostedGame.create(server, sides=[["Ann", "Al"], ["Bo"]])
        seq = succeeded(game.post("/rulings", asker, {"reason": "Draw?"}))["seq"]
        assert ('class="settles"' in part(page_of(game, asked), f"request-{seq}")) == told
