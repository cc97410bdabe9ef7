"""One tap is one action, on every kind of button; and what is meant to be quick still is."""

from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from tests.service.first_blood import table
from tests.service.web.seats import at_game
from tests.service.web.test_tournament_day import press
from tests.service.web.test_tournament_tasks import join, visit
from tests.support import playing
from tests.support.client import HostedGame, succeeded
from tests.support.duel import STRIKE, duel
from tests.support.playing import caught_up, offers, take
from tests.support.thumb import Thumb, middle_of
from tests.support.tournament import HostedTournament


def guarded(opener):
    return lambda url, **options: opener(url, tap_guard=True, **options)


@pytest.fixture
def phone(visitors):
    return guarded(visitors.phone)


@pytest.fixture
def laptop(visitors):
    return guarded(visitors.laptop)


def named(place, name):
    return place.get_by_role("button", name=name).first


@contextmanager
def adding(count, log):
    before = len(log.entries())
    yield
    assert len(log.entries()) == before + count


def play_on(thumb, game, monkeypatch, wanted):
    """Take each kind of offer once on the page, tapping twice at every step, until all `wanted`."""
    monkeypatch.setattr(playing, "tap", thumb.twice)
    page, taken = thumb.page, set()

    def is_new(offer):
        return offer["action"]["type"] not in taken and not offer.get("opens_form")

    def offers_something_new(view):
        return all(any(map(is_new, game.offers(seat))) for seat in view["waiting_for"])

    while not wanted <= taken:
        assert not game.play(until=offers_something_new)["result"], wanted - taken
        page.reload()
        if page.locator("#hand-over").count():
            point = thumb.aim(page.locator("#hand-over"))
            assert thumb.tap(point)
            expect(page.locator("#offers button").first).to_be_visible()
            thumb.tap_again(point)
            taken.add("hand-over")
        offered = offers(page)
        offer = next(filter(is_new, offered))
        with adding(1, game):
            take(page, offer, [each for each in offered if "steps" in each])
        taken.add(offer["action"]["type"])


def test_mustering_placing_and_striking(phone, server, monkeypatch):
    game = HostedGame.create(server)
    thumb = Thumb(at_game(phone, game, "a1", "b1"))
    play_on(thumb, game, monkeypatch, {"warband.muster", "warband.place", "warband.play"})


def test_dice_secret_cards_and_reports_on_one_device(phone, server, monkeypatch):
    options = {"first-blood": {"terrain": [], "dice": "entered"}}
    game = HostedGame.create(server, table.REPORTED, options=options)
    thumb = Thumb(at_game(phone, game, "a1", "b1"))
    secrets = {"hand-over", "first-blood.place-card", "first-blood.reveal"}
    play_on(thumb, game, monkeypatch, secrets | {"roll", "reported.report"})


def test_reading_a_piece(phone, server):
    page = at_game(phone, duel(server), "b1")
    thumb, reading = Thumb(page), page.locator("dialog[open]")
    thumb.twice(page.locator("button[data-piece]:visible").first)
    thumb.twice(reading.get_by_role("button").first)
    expect(reading).to_have_count(0)


def test_undo_redo_a_request_and_conceding(phone, server):
    game = duel(server, undo="free")
    game.act("a1", STRIKE)
    page = at_game(phone, game, "a1")
    thumb = Thumb(page)
    with adding(1, game):
        thumb.twice(page.locator("#undoing summary"))
        thumb.twice(page.locator("#undoing .primary"))
    with adding(1, game):
        thumb.twice(named(page, "Redo"))
    succeeded(game.post("/rulings", "b1", {"result": {"winner": None}, "reason": "It is late"}))
    with adding(1, game):
        thumb.twice(named(page, "Decline"))
    with adding(1, game):
        thumb.twice(page.locator("#conceding button"))
        thumb.twice(named(page, "Yes, concede"))
    thumb.twice_across_pages(page.locator("#rematch button"))


def test_starting_and_joining_a_game(phone, server):
    page = phone(server.url)
    started = []
    page.on("request", lambda request: request.method == "POST" and started.append(request.url))
    Thumb(page).twice_across_pages(page.locator("#first-game button"))
    assert len(started) == 1

    game = HostedGame.create(server)
    page = phone(f"{server.url}/games/{game.id}/join#{game.tokens['a1']}")
    seat = named(page, "Take this seat")
    expect(seat).to_be_enabled()
    thumb = Thumb(page)
    expect(seat).to_be_enabled()
    with adding(1, game):
        thumb.twice_across_pages(seat)


@pytest.mark.parametrize("device", ["phone", "laptop"])
def test_the_desk(device, visitors, server):
    event = HostedTournament.create(server, 5, check_in=True)
    desk = join(guarded(getattr(visitors, device)), event)
    thumb = Thumb(desk)

    def once(name):
        with adding(1, event):
            thumb.twice(named(desk, name))
        expect(desk.locator(".toast [data-aside]")).to_have_count(0)

    visit(desk, event, "/players?only=absent")
    once("Check in")
    for player in ("p2", "p3", "p4"):
        event.do(f"/players/{player}/check-in")
    visit(desk, event, "/players/p5")
    once("Drop from later rounds")
    with adding(1, event):
        thumb.twice(desk.locator("#link summary"))
        thumb.twice(named(desk, "Make a new link"))
        thumb.twice(named(desk.get_by_role("alertdialog"), "Make a new link"))
    visit(desk, event)
    for name in ("Draft round 1", "Publish round 1", "Start the clock"):
        once(name)
    visit(desk, event, "?only=open")
    once("Draw")


def test_a_slow_second_tap_finds_no_button_of_a_question(phone, server):
    event = HostedTournament.create(server, 6, rounds=1)
    event.play_round()
    desk = join(phone, event)
    thumb, finish = Thumb(desk), named(desk.locator("#next"), "Finish the tournament")
    question = desk.get_by_role("alertdialog")
    for height in range(560, 800, 60):  # On some screens, its buttons would be just there.
        desk.set_viewport_size({"width": 390, "height": height})
        point = thumb.aim(finish)
        assert thumb.tap(point)
        desk.clock.run_for(900)
        assert not thumb.tap(point)
        expect(question).to_be_in_viewport(ratio=1)
        desk.keyboard.press("Escape")
        expect(question).to_have_count(0)
    assert not event.view()["finished"]


def test_a_tap_while_the_first_is_in_flight_or_just_answered(phone, server):
    event = HostedTournament.create(server, 3, check_in=True)
    desk = join(phone, event)
    thumb = Thumb(desk)
    visit(desk, event, "/players?only=absent")
    held = []
    desk.route("**/check-in*", lambda route: held.append(route))
    with adding(1, event):
        point = thumb.aim(named(desk, "Check in"))
        assert thumb.tap(point)
        desk.clock.run_for(3000)
        assert not thumb.tap(point)
        (route,) = held
        route.continue_()
        expect(desk.locator("#player-p1")).to_have_count(0)
        thumb.tap_again(point)


def test_a_tap_just_as_somebody_else_changes_the_page(phone, server):
    event = HostedTournament.create(server, 3, check_in=True)
    desk = join(phone, event)
    thumb = Thumb(desk)
    visit(desk, event, "/players?only=absent")
    point = thumb.aim(named(desk, "Check in"))
    caught_up(desk, event.do("/players/p1/check-in", "p1")["seq"])
    with adding(0, event):
        thumb.tap_again(point)
        expect(desk.locator(".toast [data-aside]")).to_be_visible()
        thumb.tap_again(point)
    with adding(1, event):
        desk.clock.run_for(600)
        assert thumb.tap(point)
        expect(desk.locator("#player-p2")).to_have_count(0)


def test_no_tap_is_lost_to_a_redraw_or_to_scripts_that_come_late(laptop, server):
    event = HostedTournament.create(server, 3, check_in=True)
    desk = join(laptop, event)
    thumb = Thumb(desk)
    visit(desk, event, "/players?only=absent")
    desk.mouse.move(*thumb.aim(named(desk.locator("#player-p2"), "Check in")))
    desk.mouse.down()
    with desk.expect_request_finished(lambda request: request.url == desk.url):
        event.do("/players/p1/check-in", "p1")
    desk.evaluate("fetch('/healthz').then(() => {})")  # Time enough to draw it, if it would.
    desk.mouse.up()
    expect(desk.locator(".roster li")).to_have_count(1)
    assert [p for p, each in event.players().items() if each["checked_in"]] == ["p1", "p2"]

    late = []
    desk.route("**/tournament/main.js", lambda route: late.append(route))
    desk.reload(wait_until="commit")
    named(desk, "Check in").click()
    late[0].continue_()
    expect(desk.locator(".roster li")).to_have_count(0)


def test_replay_arrows_take_every_tap(phone, server):
    page = at_game(phone, duel(server), "a1")
    thumb = Thumb(page)
    point = thumb.aim(page.locator("#back"))
    for move in (3, 2, 1):
        assert thumb.tap(point)
        expect(page.locator("#scrubber")).to_have_attribute("value", str(move))


def test_a_tests_ordinary_click_waits_for_the_guard(laptop, server):
    event = HostedTournament.create(server, 2)
    desk = join(laptop, event)
    visit(desk, event, "/players/p1")
    with adding(2, event):
        press(desk, "Drop from later rounds")
        press(desk, "Bring back")
        expect(named(desk, "Drop from later rounds")).to_be_visible()


def test_a_tap_just_after_a_scroll_counts(phone, server):
    page = phone(server.url)
    thumb, start = Thumb(page), named(page, "Start the tournament")
    name = page.get_by_label("Name of the event")
    thumb.aim(name)
    name.fill("Club day")
    start.evaluate("button => button.scrollIntoView({block: 'start'})")
    page.evaluate("document.querySelector('.toast').append('Any change at all')")
    with page.expect_request(lambda request: request.method == "POST", timeout=5000):
        page.touchscreen.tap(*middle_of(start))


def test_a_press_outlasts_its_button_s_moving(laptop, server):
    event = HostedTournament.create(server, 2)
    desk = join(laptop, event)
    draft = named(desk, "Draft round 1")
    desk.mouse.move(*Thumb(desk).aim(draft))
    desk.mouse.down()
    draft.evaluate("button => { button.style.translate = '0 3px'; button.classList.add('moved') }")
    desk.mouse.up()
    expect(named(desk, "Publish round 1")).to_be_visible()


def test_a_new_page_holds_back_only_the_spot_that_led_to_it(phone, server):
    event = HostedTournament.create(server, 2)
    desk = join(phone, event)
    thumb, tabs = Thumb(desk), desk.locator("main nav").first.get_by_role("link")
    thumb.twice_across_pages(tabs.nth(1), then_tappable=tabs.nth(3))


def test_a_scroll_between_two_taps_makes_both_count(laptop, server):
    event = HostedTournament.create(server, 2)
    desk = join(laptop, event)
    thumb = Thumb(desk)
    visit(desk, event, "/players/p1")
    point = thumb.aim(desk.locator("#edit summary"))
    assert thumb.tap(point)
    desk.mouse.wheel(0, 1)
    expect(desk.locator(".tap-shield")).to_have_count(0)
    assert thumb.tap(point)
