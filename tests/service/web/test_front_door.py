"""The home page's quick ways into a game, and back to one."""

import re

import pytest
from playwright.sync_api import expect

from tests.service.web.seats import at_game, press
from tests.support.browser import assert_accessible, photograph
from tests.support.client import succeeded
from tests.support.duel import CONCEDE
from tests.support.process import ServerProcess


def started(server, page, kind="games"):
    page.wait_for_url(f"**/{kind}/**")
    return succeeded(server.http.get("/v1" + re.search(rf"/{kind}/\w+", page.url)[0]))


def names(view):
    return [seat["name"] for seat in view["seats"]]


def test_a_first_game_against_a_bot_takes_one_tap(visitors, server):
    page = visitors.phone(server.url)
    button = page.locator("#first-game button")
    expect(button).to_be_in_viewport(ratio=1)
    button.tap()
    view = started(server, page)
    assert [seat.get("bot") for seat in view["seats"]] == [None, "random"]
    assert view["options"]["warband"]["own_cards"] is False
    expect(page.locator("#status")).to_contain_text("Your turn")


def test_the_bots_are_offered_by_level_and_the_hard_one_moves(visitors, server):
    page = visitors.phone(server.url)
    page.locator("#preset-duel [data-way=bot]").tap()
    expect(page.locator("[name=-bot] option")).to_have_text(["Easy bot", "Medium bot", "Hard bot"])
    page.locator("[name=-bot]").select_option(label="Hard bot")
    press(page, "Start")
    assert [seat.get("bot") for seat in started(server, page)["seats"]] == [None, "expert"]
    expect(page.locator("main")).to_contain_text("Hard bot fields")


@pytest.mark.parametrize(
    ("way", "other", "held"),
    [
        ("bot", "Medium bot", "a1"),
        ("friend", "Player 2", "a1"),
        ("device", "Player 2", "a1 b1"),
    ],
)
def test_a_preset_starts_in_each_way_and_the_name_is_remembered(visitors, server, way, other, held):
    page = visitors.phone(server.url)
    page.locator(f"#preset-skirmish [data-way={way}]").tap()
    page.get_by_label("Your name").fill("<Ann>")
    assert_accessible(page)
    photograph(page, f"starting-{way}", whole=False)
    press(page, "Start")
    view = started(server, page)
    assert (names(view), view["options"]["warband"]["units_per_player"]) == (["<Ann>", other], 3)
    assert page.url.endswith("/invite") == (way == "friend")
    page.goto(f"/games/{view['id']}")
    expect(page.locator("main")).to_have_attribute("data-seats", held)

    page.goto("/")
    page.locator("#first-game button").tap()
    assert names(started(server, page))[0] == "<Ann>"


def test_a_locked_host_asks_for_its_key_in_each_quick_way(visitors, tmp_path):
    with ServerProcess(tmp_path, "--host-key", "sesame") as locked:
        page = visitors.phone(locked.url)
        page.locator("#first-game").get_by_label("Host key").fill("guess")
        page.locator("#first-game .primary").tap()
        expect(page.locator("#first-game").get_by_role("alert")).to_be_visible()
        assert_accessible(page)
        photograph(page, "locked", whole=False)
        page.locator("#preset-duel [data-way=device]").tap()
        page.locator("#starting").get_by_label("Host key").fill("sesame")
        press(page, "Start")
        assert names(started(locked, page)) == ["Player 1", "Player 2"]
        page.goto("about:blank")


def test_a_real_table_is_offered_no_bot(server):
    tiles = server.http.get("/").text.split("<article")[1:]
    ways = {re.search(r'id="preset-(.*?)"', t)[1]: t.count("data-way=") for t in tiles}
    assert ways == {
        "duel": 3,
        "skirmish": 3,
        "story": 3,
        "first-blood-warband": 3,
        "first-blood-table": 2,
    }


def test_the_games_that_wait_for_this_browser_are_marked_and_come_first(visitors, server, game):
    mine, theirs = (at_game(visitors.phone, game, seat) for seat in ("a1", "b1"))
    for page in (mine, theirs):
        page.wait_for_load_state()
        page.goto("/")
        page.locator("#first-game button").tap()
        later = started(server, page)["id"]
        page.wait_for_load_state()
        own = {"headers": {"X-Warband-Page": "1"}, "data": {"action": CONCEDE}}
        assert page.request.post(f"/games/{later}/api/actions?as=a1", **own).ok
        page.goto("/")
    expect(mine.locator("#recent li .tag")).to_have_text(["Your turn", "Over"])
    expect(theirs.locator("#recent li .tag")).to_have_text(["Over", ""])
    expect(mine.locator("#waiting")).to_contain_text("1")
    assert_accessible(mine)
    photograph(mine, "waiting", whole=False)


@pytest.mark.parametrize("allowed", [False, True])
def test_a_tournament_lets_invented_cards_in_only_if_that_is_ticked(visitors, server, allowed):
    page = visitors.phone(server.url)
    page.get_by_role("link", name="Tournaments").click()
    form = page.locator("#tournament-form")
    expect(form.get_by_label("Name of the event")).to_be_in_viewport()
    form.get_by_label("Name of the event").fill("Cup")
    form.locator("details").evaluate_all("all => all.forEach(each => each.open = true)")
    form.locator("""[type=radio][value='["warband"]']""").check()
    expect(form.get_by_label("Own cards")).not_to_be_checked()
    form.get_by_label("Own cards").set_checked(allowed)
    press(page, "Start the tournament")
    assert started(server, page, "tournaments")["options"]["warband"]["own_cards"] is allowed
