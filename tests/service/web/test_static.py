"""Static files, which a browser keeps for ever, and what an upgrade does to them."""

import re

import pytest

from tests.service.web.seats import at_game
from tests.support.duel import STRIKE, duel
from tests.support.tournament import HostedTournament


def test_a_file_is_kept_for_ever_only_under_its_own_version(server):
    folder = re.search(r"/static/\w+", server.http.get("/").text)[0]
    assert "immutable" in server.http.get(f"{folder}/warband.css").headers["cache-control"]
    for path in ("/static/0123456789ab/warband.css", f"{folder}/none.css"):
        answer = server.http.get(path)
        assert (answer.status_code, answer.headers["cache-control"]) == (404, "no-store")


def test_a_page_that_is_open_across_an_upgrade_loads_itself_anew(browser, visitors, game):
    page = at_game(visitors.phone, game, "b1")
    page.wait_for_load_state()
    page.evaluate("document.querySelector('script[src]').src = '/static/older/game/main.js'")
    with page.expect_event("load"):
        game.act("a1", STRIKE)
    assert page.locator("main").get_attribute("data-seq") == "5"


@pytest.mark.parametrize("page", ["game", "tournament"])
def test_a_page_of_the_first_release_is_told_what_makes_it_reload(server, page):
    log = duel(server) if page == "game" else HostedTournament.create(server)
    path = log.path.removeprefix("/v1")

    def redrawn(mark):
        return server.http.get(
            path, headers={"X-Warband-Page": mark, "Referer": server.origin + path}
        )

    assert redrawn("1").json()["status"] == 404
    assert "<main" in redrawn("2").text
