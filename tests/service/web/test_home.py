"""Starting a game, inviting to it, and finding it again."""

import re

import pytest
from playwright.sync_api import expect

from tests.service.web.seats import at_game, custom_game, press, start_game
from tests.support.client import HostedGame
from tests.support.outside import ROOT
from tests.support.playing import caught_up
from tests.support.process import ServerProcess

HOST_KEY = "sésame ключ"
SEALED_ORDERS = ROOT / "tests/plugins/sealed_orders/sealed_orders.py"


def hosted(server, page):
    return HostedGame(server, {"id": re.search(r"/games/(\w+)", page.url)[1]})


def test_an_invited_seat_is_taken_once_and_no_token_goes_astray(visitors, server):
    ann, bo, asked = visitors.laptop(server.url), visitors.phone(server.url), []
    for page in (ann, bo):
        page.on("request", lambda request: asked.append(request))
    start_game(ann)
    link = ann.get_by_label("Link for Bo", exact=True).input_value()
    game, tokens = hosted(server, ann), [link.partition("#")[2]]

    bo.goto(link)
    expect(bo.locator("#whose")).to_have_text("This link is for Bo.")
    assert "#" not in bo.url
    bo.reload()
    expect(bo.get_by_role("button", name="Take this seat")).to_be_enabled()
    assert game.view()["seq"] == 0
    press(bo, "Take this seat")
    expect(bo.locator("#status")).to_have_text("Your turn")
    expect(bo.locator("#entry-1")).to_contain_text("Bo takes their seat.")

    expect(ann.locator("#invite-b1")).to_have_count(0)
    ann.goto(link)
    expect(ann.locator("main")).to_have_attribute("data-role", "a1")
    expect(visitors.phone(link).locator("#whose")).to_contain_text("has been used")
    ann.goto(f"/games/{game.id}?as=b1")
    expect(ann.locator("main")).to_have_attribute("data-role", "a1")

    for page in (ann, bo):
        [cookie] = page.context.cookies()
        tokens += re.findall(r"[a-z2-7]{32}", cookie["value"])
        assert page.evaluate("document.cookie") == ""
    assert len(set(tokens)) == 3
    places = [f"{r.url.partition('#')[0]} {r.headers.get('referer')}" for r in asked]
    places += [page.content() + page.evaluate("JSON.stringify(localStorage)") for page in (ann, bo)]
    places.append(server.log_file.read_text())
    assert [token for token in tokens if token in "".join(places)] == []


def test_a_seat_moves_to_another_device_and_the_old_one_is_told(visitors, game):
    old = at_game(visitors.laptop, game, "a1")
    invite = old.context.new_page()
    invite.goto(f"/games/{game.id}/invite")
    invite.get_by_text("Move Ann to another device").click()
    invite.context.grant_permissions(["clipboard-read"])
    invite.locator("#move-a1").get_by_role("button", name="Copy").click()
    new = visitors.phone(invite.evaluate("navigator.clipboard.readText()"))
    press(new, "Take this seat")
    expect(new.locator("#status")).to_have_text("Your turn")
    expect(old.locator("#lost")).to_be_visible()
    expect(old.locator("#offers button")).to_have_count(0)


def test_a_refused_form_keeps_what_was_typed_and_says_why(visitors, server):
    page = visitors.phone(server.url)
    custom_game(page).get_by_label("Play both sides").check()
    start_game(page, "Ann\nCy", "B" * 300)
    expect(page.get_by_role("alert")).to_contain_text("The name for seat b1")
    expect(page.get_by_role("alert")).to_be_in_viewport()
    expect(page.get_by_role("textbox", name="Side A")).to_have_value("Ann\nCy")
    page.get_by_role("textbox", name="Side B").fill("Bo")
    press(page, "Start the game")
    expect(page.get_by_role("navigation", name="Whose view")).to_contain_text("Cy")


def test_recent_games_are_listed_latest_first(visitors, server, game):
    page = visitors.phone(server.url)
    expect(page.locator("#recent")).to_be_hidden()
    start_game(page, "<i>Cy", "Di")
    page.wait_for_url("**/invite")
    for path in (f"/games/{game.id}", f"/games/{game.id}?at=1", "/"):
        page.goto(path)
    expect(page.locator("#recent a")).to_have_text(["Ann v Bo", "<i>Cy v Di"])
    page.get_by_role("button", name="Take <i>Cy v Di off").click()
    page.get_by_role("button", name="Take it off").click()
    expect(page.locator("#recent a")).to_have_text(["Ann v Bo"])
    page.reload()
    expect(page.locator("#recent a")).to_have_text(["Ann v Bo"])
    page.get_by_role("link", name="Ann v Bo").click()
    caught_up(page, 4)


def test_a_game_is_started_and_played_by_keyboard(visitors, server):
    page = visitors.laptop(server.url)

    def tab_to(target):
        expect(target).to_be_visible()
        for _ in range(30):
            page.keyboard.press("Tab")
            if target.evaluate("element => element === document.activeElement"):
                return
        raise AssertionError(f"Tab never reaches {target}")

    tab_to(page.locator("#custom > summary"))
    page.keyboard.press("Enter")
    for side, name in (("Side A", "Ann"), ("Side B", "Bo")):
        tab_to(page.get_by_role("textbox", name=side))
        page.keyboard.type(name)
    for role, name in [
        ("button", "Start the game"),
        ("link", "Go to the game"),
        ("button", "Concede"),
        ("button", "Yes, concede"),
    ]:
        tab_to(page.get_by_role(role, name=name, exact=True))
        page.keyboard.press("Enter")
    expect(page.locator("#status")).to_contain_text("Victory for Bo")


@pytest.fixture(scope="module")
def locked(tmp_path_factory, child_processes):
    flags = ("--host-key", HOST_KEY, "--plugin", SEALED_ORDERS)
    with ServerProcess(tmp_path_factory.mktemp("locked"), *flags) as running:
        yield running


def test_a_house_rule_is_offered_where_it_fits_and_its_scenario_once_ticked(visitors, locked):
    form = custom_game(visitors.phone(locked.url))
    rule, scenario = form.get_by_label("House rule: sealed-orders"), form.get_by_label("Scenario")
    expect(rule).to_be_hidden()
    form.get_by_label("First Blood with Warband combat").check()
    form.get_by_text("Options and content").click()
    form.get_by_role("combobox", name="Dice").select_option("Entered")
    expect(scenario).not_to_contain_text("Sealed orders")
    rule.check()
    scenario.select_option("Sealed orders")
    rule.uncheck()
    expect(scenario).to_have_value("The ford")
    expect(form.get_by_role("combobox", name="Dice")).to_have_value("Entered")


def test_the_host_key_is_asked_of_whoever_starts_or_forks_but_not_of_players(visitors, locked):
    page = visitors.laptop(locked.url)
    key = custom_game(page).get_by_label("Host key")
    key.fill("guess")
    start_game(page)
    expect(page.get_by_role("alert")).to_contain_text("not this host's key")
    key.fill(HOST_KEY)
    press(page, "Start the game")
    guest = visitors.phone(page.get_by_label("Link for Bo", exact=True).input_value())
    press(guest, "Take this seat")
    press(guest, "Play on from here in a copy")
    expect(guest.locator("#about")).to_contain_text("from move")

    watcher = visitors.phone(page.url.removesuffix("/invite"))
    watcher.get_by_label("Host key").fill(HOST_KEY)
    press(watcher, "Play on from here in a copy")
    expect(watcher.locator("#about")).to_contain_text("from move")
    assert "sésame" not in locked.log_file.read_text()


def test_a_form_whose_script_never_came_puts_no_key_in_a_query(visitors, locked):
    page, asked = visitors.laptop(f"{locked.url}/reference"), []
    page.route("**/*.js", lambda route: route.fulfill(content_type="text/javascript", body=""))
    page.goto("/")
    page.on("request", lambda request: asked.append(request.url))
    custom_game(page).get_by_label("Host key").fill("swordfish")
    start_game(page)
    expect(page.locator("#game-form").get_by_label("Host key")).to_have_value("swordfish")
    assert [url for url in asked if "swordfish" in url] == []
