"""Whole games in real browsers, from the home page to the result."""

import re

import pytest
from playwright.sync_api import expect

from tests.service.web.seats import agree, custom_game
from tests.support.browser import assert_accessible, photograph
from tests.support.playing import button, caught_up, holding, offers, one_entry, seq, take, tap
from tests.support.process import KILL, ServerProcess


@pytest.fixture(scope="module")
def host(tmp_path_factory):
    """Its own, since it is restarted."""
    with ServerProcess(tmp_path_factory.mktemp("play")) as running:
        yield running


def start(visitors, host, *rules, options=None):
    """Ann, on a phone, invites Bo, on a laptop, and a spectator."""
    ann = visitors.phone(host.url)
    form = custom_game(ann)
    (choice,) = (
        radio
        for radio in form.get_by_role("radio").all()
        if re.findall(r'"([^"]+)"', radio.get_attribute("value")) == list(rules)
    )
    tap(choice)
    if options:
        tap(form.get_by_text("Options and content"))
        for label, value in options.items():
            form.get_by_role("combobox", name=label).select_option(value)
        photograph(ann, "options")
    form.get_by_role("textbox", name="Side A").fill("Ann")
    form.get_by_role("textbox", name="Side B").fill("Bo")
    tap(form.get_by_role("button", name="Start the game"))
    bo = visitors.laptop(ann.get_by_label("Link for Bo", exact=True).input_value())
    watcher = visitors.laptop(ann.get_by_label("Link for spectators", exact=True).input_value())
    tap(bo.get_by_role("button", name="Take this seat"))
    expect(ann.get_by_label("Link for Bo", exact=True)).to_have_count(0)  # That moves the link.
    tap(ann.get_by_role("link", name="Go to the game"))
    for page in (bo, ann, watcher):
        expect(page.locator("#status")).to_be_visible()
        caught_up(page, seq(bo))
    return ann, bo, watcher


def to_act(pages):
    return next((page for page in pages if page.locator(".turn.mine").count()), None)


def boldness(offer):
    label = offer["label"]
    damage = re.search(r"'s (POWER|ARMOUR).*\((\d+) damage", label)
    if damage:
        return 10 + int(damage[2]) + 10 * (damage[1] == "POWER")
    liked = [": pass", "in CLOSE", "to CLOSE"]
    return max((n for n, words in enumerate(liked, 1) if words in label), default=0)


def play(pages, until=lambda offered: False):
    """Take the boldest offer, until the result or until these offers are made."""
    for _ in range(200):
        if (page := to_act(pages)) is None or until(offered := offers(page)):
            return page
        with one_entry(*pages):
            take(page, max(offered, key=boldness), offered)
    raise AssertionError("The game does not end.")


def of_type(kind):
    return lambda offered: offered[0]["action"]["type"] == kind


def moves(page):
    return int(page.locator("#scrubber").get_attribute("max"))


def undo_by_consent(asker, other, watcher):
    """Go back two moves, and see them struck through."""
    pages, to = (asker, other, watcher), moves(asker) - 2
    tap(asker.get_by_role("link", name=f"Show move {to}", exact=True))
    with one_entry(*pages):
        tap(asker.get_by_role("button", name="Ask to go back to here"))
        agree(asker)
    with one_entry(*pages):
        tap(other.get_by_role("button", name="Accept", exact=True))
    for page in pages:
        expect(page.locator("#entries del")).to_have_count(2)


def restart(visitors, host, pages):
    with visitors.server_down():
        host.stop(KILL)
        for page in pages:
            expect(page.locator("#connection")).to_contain_text("Connection lost")
        host.start()
        for page in pages:
            expect(page.locator("#connection")).to_be_hidden()


def rewind(page):
    """Step back from the result, jump to the start, and come back."""
    last, result = moves(page), page.locator("#status").inner_text()
    tap(page.get_by_role("link", name="Replay from the start"))
    tap(page.get_by_role("button", name="Close the replay"))
    tap(page.get_by_role("link", name="Back to now"))
    tap(page.get_by_role("button", name="One move back"))
    expect(page.locator("#status")).to_have_text(f"Move {last - 1} of {last}")
    expect(page.locator("[data-piece]").first).to_be_attached()
    tap(page.get_by_role("slider"), position={"x": 1, "y": 22})
    expect(page.locator("#status")).to_have_text("The start")
    expect(page.locator("[data-piece]")).to_have_count(0)
    tap(page.get_by_role("link", name="Back to now"))
    expect(page.locator("#status")).to_have_text(result)


def overhear(page):
    """Every answer and streamed message that this browser receives from now on."""
    heard = []
    page.on("requestfinished", lambda request: heard.append(request.response().text()))
    network = page.context.new_cdp_session(page)
    network.send("Network.enable")
    network.on(
        "Network.webSocketFrameReceived", lambda got: heard.append(got["response"]["payloadData"])
    )
    return heard


def test_two_browsers_and_a_spectator_play_warband_to_the_end(visitors, host):
    ann, bo, watcher = pages = start(visitors, host, "warband")
    photograph(ann, "muster")
    with one_entry(*pages):
        tap(button(ann, "Muster Reaver"))
    with one_entry(*pages):
        tap(button(bo, "Muster Mender"))
    photograph(ann, "place")
    play(pages, until=of_type("warband.play"))
    expect(watcher.locator("#offers button, [data-lit]")).to_have_count(0)
    for page in pages:
        assert_accessible(page)
    undo_by_consent(ann, bo, watcher)
    restart(visitors, host, pages)
    play(pages)
    for page in pages:
        expect(page.locator("#status")).to_contain_text("Victory for Ann")
        expect(page.locator("#offers button, [data-lit]")).to_have_count(0)
    rewind(watcher)
    rewind(ann)


def test_a_bridged_game_is_played_to_the_end_and_no_face_down_card_is_sent(visitors, host):
    ann, bo, watcher = pages = start(visitors, host, "first-blood", "warband", "bridge")
    heard = {page: overhear(page) for page in pages}
    for page, names in ((ann, ["Ogre", "Reaver"]), (bo, ["Mender"])):
        tap(button(page, "Fen Raiders"))
        tap(button(page, "Change…"))
        tap(button(page, "Clear"))
        for name in names:
            tap(button(page, f"Add {name}"))
        with one_entry(*pages):
            tap(button(page, "Confirm"))
    tap(button(ann, "Propose the terrain"))
    with one_entry(*pages):
        tap(button(ann, "Confirm"))
    with one_entry(*pages):
        tap(button(bo, "Accept the terrain"))
    # Whoever wins the roll-off, Ann is to have the south zone.
    first = play(pages, until=of_type("first-blood.choose-zone"))
    with one_entry(*pages):
        tap(button(first, f"Deploy in the {'south' if first is ann else 'north'}"))
    play(pages, until=lambda offered: "Place Ogre" in offered[0]["label"])

    tap(button(ann, "Place Ogre"))
    with holding(ann, ann.locator("#offers .thing")) as drag:
        drag(24, 24)
        expect(ann.locator("#offers").get_by_role("alert")).to_contain_text("(F8)")
        drag(26, 12)
        expect(ann.locator("#offers").get_by_role("alert")).to_have_count(0)
    with holding(ann, ann.locator("#offers .knob circle")) as drag:
        drag(16, 22)
    with one_entry(*pages):
        tap(button(ann, "Confirm"))
    view = host.http.get(f"/v1{ann.locator('main').get_attribute('data-base')}").json()
    card = view["state"]["first-blood"]["cards"]["a-1"]
    assert (card["x"], card["y"]) == pytest.approx((26, 12), abs=0.3)
    assert card["angle"] == pytest.approx(45, abs=3)

    play(pages, until=of_type("first-blood.reveal"))
    secret = re.compile(
        r"is (Ogre|Reaver)\.|>(Ogre|Reaver)</text"
        r'|card-known","card":"a-|"a1","action":{[^}]*place-card'
    )
    assert any(map(secret.search, heard[ann])), "The search would find nothing anyway."
    for page in (bo, watcher):
        assert any('"first-blood.card-placed"' in text for text in heard[page])
        assert [text for text in heard[page] if secret.search(text)] == []

    restart(visitors, host, pages)
    play(pages, until=of_type("warband.play"))
    undo_by_consent(bo, ann, watcher)
    play(pages)
    for page in pages:
        expect(page.locator("#status")).to_contain_text("Victory for Ann")
        photograph(page, "bridged-end")
    rewind(bo)


def test_an_untracked_game_takes_a_few_taps_a_round(visitors, host):
    options = {"Positions": "Untracked", "Dice": "Entered"}
    ann, bo, _ = pages = start(visitors, host, "first-blood", "reported", options=options)

    def taps(*steps):
        for page, *names in steps:
            with one_entry(*pages):
                for name in names:
                    tap(button(page, name))

    taps((ann, "Toll Wardens", "Confirm"), (bo, "Fen Raiders", "Confirm"))
    taps((ann, "6", "Confirm"), (bo, "1", "Confirm"), (ann, "Deploy in the south"))
    taps((ann, "Blood Oath", "Confirm"), (bo, "Outriders", "Confirm"))
    taps((ann, "No losses; Ann holds", "Confirm"), (bo, "Confirm"))
    for _ in range(6):
        taps((ann, "Say that Ann"), (bo, "Agree that Ann"))
        taps((ann, "No losses; Ann holds", "Confirm"), (bo, "Confirm"))
    for page in pages:
        expect(page.locator("#status")).to_contain_text("Victory for Ann, 14–0")
