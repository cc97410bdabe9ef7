"""What every page holds to, with the most awkward names."""

import re

import pytest
from playwright.sync_api import expect

from tests.service.first_blood import table
from tests.service.web.seats import at_game, headers_of, start_game
from tests.support.browser import assert_accessible, photograph
from tests.support.client import HostedGame, succeeded
from tests.support.duel import CONCEDE, STRIKE, duel

ANN, BO = "{b1}", "O'Neil & <b>\"" + "W" * 40
MARKUP = "</text><b>&amp;</b>"


def look(page, name):
    assert_accessible(page)
    assert page.locator("b", has_text=re.compile(r'^("W|&)')).count() == 0
    photograph(page, name)


@pytest.fixture(params=["phone", "laptop"])
def opener(request, visitors):
    return getattr(visitors, request.param)


def test_the_pages_before_a_game(visitors, opener, server):
    page = opener(server.url)
    for summary in page.locator("summary:visible").all()[::-1]:
        summary.click()
    look(page, "home")
    start_game(page, ANN, BO)
    link = page.get_by_label(f"Link for {BO}", exact=True).input_value()
    expect(page.get_by_role("img", name=f"QR code of the link for {BO}")).to_be_visible()
    look(page, "invite")
    page.goto(link)
    expect(page.locator("#whose")).to_have_text(f"This link is for {BO}.")
    look(page, "join")
    page.goto("/check")
    look(page, "check")
    with visitors.refusals(404):
        page.goto("/games/nothing")
    expect(page.locator("main")).to_contain_text("There is no game with that id here.")
    look(page, "problem")


def test_the_pages_of_a_game(opener, server):
    game = duel(server, sides=[[ANN], [BO]])
    game.act("a1", STRIKE, narration=MARKUP)
    succeeded(game.post("/undo", "b1", {"to": 2, "reason": MARKUP}))
    page = at_game(opener, game, "a1", "b1", "judge")
    expect(page).to_have_title(f"Your turn · {ANN} v {BO} · Warband")
    expect(page.locator("#status")).to_contain_text(f"please answer {BO}")
    expect(page.locator("#passage-5")).to_contain_text(MARKUP)
    look(page, "game")
    page.goto(f"/games/{game.id}?as=judge&at=3")
    look(page, "rewound")
    succeeded(game.post("/undo/6/accept", "a1", {}))
    game.act("a1", CONCEDE)
    page.goto(f"/games/{game.id}/audit")
    expect(page.locator("#kept")).to_contain_text("Checked against")
    expect(page.locator("#report")).to_contain_text(f"victory for {BO}")
    look(page, "audit")


def test_names_stay_text_on_a_table(opener, server):
    options = {"first-blood": {"terrain": []}}
    game = HostedGame.create(server, table.REPORTED, [[ANN], [MARKUP + BO]], options=options)
    game.play(until=lambda view: view["state"]["first-blood"]["zones"])
    page = at_game(opener, game, "a1", "b1")
    labels = page.locator("#scenes svg text", has_text="'s").all_text_contents()
    assert any(ANN in label for label in labels)
    assert "</text><b>" in page.locator("#scenes svg.plan").text_content()
    look(page, "table")


def test_a_plugins_words_stay_text(server):
    card = {"name": MARKUP, "type": "BODY", "power": 3, "armour": 3, "points": 25}
    pack = {"name": "Odd", "warband": {"cards": {"odd": card}}}
    game = HostedGame.create(server, packs=[pack])
    game.act("a1", {"type": "warband.muster", "cards": ["odd"]})
    game.play(until=lambda view: view["stage"] == "combat")
    page = server.http.get(f"/games/{game.id}", headers=headers_of(game, "a1")).text
    assert MARKUP not in page
    assert "&lt;/text&gt;&lt;b&gt;&amp;amp;&lt;/b&gt;" in page


def test_the_reference_has_every_route_and_no_dead_link(visitors, server):
    page = visitors.phone(f"{server.url}/reference")
    paths = server.http.get("/openapi.json").json()["paths"]
    routes = {f"{method.upper()} {path}" for path, methods in paths.items() for method in methods}
    assert routes <= set(page.locator(".route h3").all_text_contents())
    dead = "links => links.map(a => a.hash.slice(1)).filter(id => !document.getElementById(id))"
    assert page.locator('a[href^="#"]').evaluate_all(dead) == []
    assert_accessible(page)


@pytest.mark.parametrize("colour", ["light-dark(#eee, #fff)", "light-dark(#000, #222)"])
def test_faint_text_is_found_on_a_page_that_has_passed_before(visitors, server, colour):
    page = visitors.phone(f"{server.url}/check")
    assert_accessible(page)
    page.locator("h1").evaluate("(title, colour) => title.style.color = colour", colour)
    with pytest.raises(AssertionError, match="color-contrast"):
        assert_accessible(page)
