"""The pages work in every engine, back to the oldest browsers that the manual names."""

import re

import pytest
from playwright.sync_api import expect

from tests.service.web.seats import at_game
from tests.support import webdriver
from tests.support.client import HostedGame
from tests.support.duel import CONCEDE, duel
from tests.support.playing import offers, one_entry, take
from warband_service.web.templating import STATIC

# What is tempting, and newer than Safari 15.4, Chrome 105 or Firefox 121.
TOO_NEW = {
    ".js": r"AbortSignal\.(timeout|any)|requestSubmit|\.to(Sorted|Reversed|Spliced)\(|\.groupBy\("
    r"|fromAsync|withResolvers|Promise\.try|checkVisibility|URL\.(canParse|parse)|Popover\("
    r"|\.(union|intersection|difference|isSubsetOf)\(|showPicker|CompressionStream|\.inert\b"
    r"|startViewTransition\(|requestIdleCallback|\(\?<[=!]|static \{|with \{ type"
    r"|\.(keys|values|entries)\(\)\.(map|filter|find|some|every|reduce|forEach|toArray)\(",
    ".css": r"color-mix\(|light-dark\(|@container|@scope|@property|@starting-style|subgrid|&"
    r"|\d(dvh|svh|lvh|cq[whib]|r?lh)\b|overflow: clip|@media[^{]*[<>]|:user-(in)?valid"
    r"|:popover-open|:nth-child\([^)]* of |(?<!-webkit-user-select: none;) user-select",
}


@pytest.mark.parametrize("suffix", TOO_NEW)
def test_no_script_or_style_is_too_new_for_the_oldest_browsers(suffix):
    files = list(STATIC.rglob(f"*{suffix}"))
    assert files
    harmless = r"(?m)^\s*(//|@supports ).*"
    code = {file.name: re.sub(harmless, "", file.read_text("utf-8")) for file in files}
    found = {name: re.search(TOO_NEW[suffix], text) for name, text in code.items()}
    assert {name: match[0] for name, match in found.items() if match} == {}


@pytest.mark.browser
@pytest.mark.parametrize("engine", [webdriver.firefox, webdriver.webkit])
def test_a_seat_is_taken_and_a_move_played_in(engine, server_process, tmp_path):
    game = duel(server_process)
    with engine(tmp_path) as browser:

        def shows(seq):
            return browser.evaluate("document.querySelector('main')?.dataset.seq") == str(seq)

        browser.open(f"{server_process.url}/games/{game.id}/join#{game.tokens['a1']}")
        for name in ("Take this seat", "End turn", "Confirm"):
            browser.press(name)
        webdriver.eventually(lambda: shows(6))
        move = game.entries()[6]
        assert (move["by"], move["action"]["type"]) == ("a1", "warband.pass")

        game.act("b1", CONCEDE)  # The page hears of it by itself.
        webdriver.eventually(lambda: shows(7))
        assert browser.evaluate("document.querySelector('[data-receipts-warning]').offsetHeight")
        assert browser.evaluate("document.querySelector('#fault').hidden")
        assert browser.evaluate("document.querySelector('.too-old').offsetHeight") == 0


def without(page, *features):
    page.add_init_script("".join(f"delete {feature};" for feature in features))
    page.reload()


def test_a_move_is_played_without_what_ios_15_lacks(visitors, server):
    page = at_game(visitors.phone, duel(server), "a1")
    without(page, "AbortSignal.timeout", "HTMLFormElement.prototype.requestSubmit")
    offered = offers(page)
    with one_entry(page):
        take(page, offered[0], offered)


def test_the_pages_own_error_is_not_blamed_on_the_host(visitors, server):
    game = HostedGame.create(server)
    page = at_game(visitors.phone, game, "a1")
    page.evaluate("window.DOMParser = class { constructor() { throw new Error('ouch') } }; 0")
    game.act("b1", {"type": "warband.muster", "loadout": "reaver"})
    expect(page.locator("#fault")).to_contain_text("ouch")
    expect(page.locator("#connection")).to_be_hidden()

    without(page, "window.AbortController")
    expect(page.locator("#fault")).to_contain_text("AbortController")
    expect(page.locator("#offers .problem")).to_have_count(0)
    visitors.faults.clear()


def test_a_file_that_changed_after_it_was_chosen_is_not_blamed_on_the_host(
    visitors, server, tmp_path
):
    page = visitors.laptop(f"{server.url}/check")
    (file := tmp_path / "game.warband").write_bytes(duel(server).export())
    page.locator("[type=file]").set_input_files(file)
    file.unlink()
    with visitors.server_down():
        page.locator("#check button.primary").click()
        expect(page.locator("#check .problem")).to_contain_text(file.name)
