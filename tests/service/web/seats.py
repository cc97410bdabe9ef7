"""Browsers that already hold seats of a `HostedGame`, so that its tokens stay good."""

import re

from playwright.sync_api import expect

OWN_PAGE = {"X-Warband-Page": "1"}


def cookie_of(game, *holders):
    return "~".join(f"{holder}.{game.tokens[holder]}" for holder in holders)


def headers_of(game, *holders):
    return {"Cookie": f"seats={cookie_of(game, *holders)}"}


def at_game(opener, game, *holders, **options):
    path = f"/games/{game.id}"
    cookie = {
        "name": "seats", "value": cookie_of(game, *holders), "domain": "127.0.0.1", "path": path,
        "expires": -1, "httpOnly": True, "secure": False, "sameSite": "Lax",
    }  # fmt: skip
    page = opener(game.server.url + path, storage_state={"cookies": [cookie]}, **options)
    expect(page.locator("#status")).to_be_visible()
    return page


def press(page, name):
    button = page.get_by_role("button", name=name, exact=True)
    button.wait_for()
    page.wait_for_load_state()  # A button is there before its script.
    button.click()


def custom_game(page):
    """The home page's full form, unfolded."""
    if not page.locator("#game-form").is_visible():
        page.locator("#custom > summary").click()
    return page.locator("#game-form")


def start_game(page, a="Ann", b="Bo"):
    custom_game(page)
    page.get_by_role("textbox", name="Side A").fill(a)
    page.get_by_role("textbox", name="Side B").fill(b)
    press(page, "Start the game")


def page_of(game, *holders, by_script=False, **query):
    """A game's page as HTML, for a browser with these seats."""
    headers = headers_of(game, *holders) | (OWN_PAGE if by_script else {})
    answer = game.server.http.get(f"/games/{game.id}", headers=headers, params=query)
    assert answer.is_success, answer.text
    return answer.text


def part(html, element_id):
    """The HTML of the element with this id, up to the first end tag of its kind; or ""."""
    found = re.search(rf'<(\w+)[^>]* id="{element_id}".*?</\1>', html, re.S)
    return found[0] if found else ""


def undo(page, words):
    page.wait_for_load_state()
    page.locator("#undoing summary").click()
    press(page, words)


def agree(page):
    page.get_by_role("alertdialog").locator(".primary").click()
