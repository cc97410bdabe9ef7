"""The review, from the result to trying a turning point again."""

from playwright.sync_api import expect

from tests.service.web.seats import at_game
from tests.support.browser import assert_accessible, photograph
from tests.support.client import HostedGame
from tests.support.reviews import blundered, review_of


def test_the_graph_moves_the_board_and_a_turning_point_can_be_tried(visitors, server):
    game, blunder = blundered(server)
    page = at_game(visitors.phone, game, "b1")
    page.get_by_role("link", name="Review the game").click()
    expect(page.get_by_role("progressbar")).to_be_visible()
    better = review_of(game)["turning_points"][0]["better"]["label"]
    graph, shown = page.locator("#graph"), page.locator("#scrubber")
    expect(graph).to_be_in_viewport(ratio=1)
    graph.tap()
    expect(shown).to_have_attribute("value", "6")
    for key, move in [("Home", "0"), ("ArrowRight", "1"), ("End", "12")]:
        graph.press(key)
        expect(shown).to_have_attribute("value", move)
        expect(graph).to_have_attribute("aria-valuenow", move)
    turning = page.locator(f"#turning-{blunder}")
    expect(turning).to_contain_text(better)
    turning.get_by_role("link").click()
    expect(page.locator("#chance-a")).to_have_text("100%")
    page.locator("#choices summary").click()
    expect(page.locator("#choices button:has(#better)")).to_contain_text(better)
    assert_accessible(page)
    photograph(page, "review")

    turning.get_by_role("button", name="Try it in their seat").click()
    expect(page.locator("#offers .confirm")).to_contain_text(better)
    expect(page.locator("#advice")).to_contain_text(better)
    photograph(page, "trying", whole=False)
    expect(page.locator("main")).to_have_attribute("data-seats", "a1")
    fork = HostedGame(server, {"id": page.url.rpartition("/")[2]}).view()
    assert [seat["bot"] for seat in fork["seats"]] == [None, "expert"]
    assert fork["state"] == game.view(at=blunder - 1)["state"]
