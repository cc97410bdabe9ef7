"""Static files, which a browser keeps for ever, and what an upgrade does to them."""

import re

from tests.service.web.seats import at_game
from tests.support.duel import STRIKE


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
