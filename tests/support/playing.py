"""Playing a game in its pages, by pointer."""

import re
from contextlib import contextmanager

from playwright.sync_api import expect


def tap(target, **options):
    """By finger on a phone, and by mouse elsewhere."""
    touch = target.page.evaluate("navigator.maxTouchPoints")
    (target.tap if touch else target.click)(**options)


def button(page, name):
    """The first button among the offers whose name starts so. Pages drop a label's brackets."""
    name = re.compile("^" + re.sub(r"\\[()]", r"\g<0>?", re.escape(name)))
    return page.locator("#offers").get_by_role("button", name=name).first


def piece(page, unit):
    return page.locator(f'[data-piece="{unit}"]:visible')


def seq(page):
    return int(page.locator("main").get_attribute("data-seq"))


def caught_up(page, entry):
    expect(page.locator("main")).to_have_attribute("data-seq", str(entry))


@contextmanager
def one_entry(*pages):
    """What is done inside adds one entry, and all these pages come to show it."""
    before = seq(pages[0])
    yield
    for page in pages:
        caught_up(page, before + 1)
        expect(page.locator("#offers [aria-busy=true]")).to_have_count(0)


def offers(page):
    """What this browser's seat is offered, to decide what to tap."""
    main = page.locator("main")
    route = f"{main.get_attribute('data-base')}/api/offers?as={main.get_attribute('data-role')}"
    return page.evaluate("route => fetch(route).then(answer => answer.json())", route)["offers"]


def take(page, offer, among):
    """Tap the way to an offer, on the board where it can be done there."""
    if "steps" not in offer:
        return tap(button(page, offer["label"]))
    for depth, step in enumerate(offer["steps"]):
        ways = [each.get("steps", []) for each in among]
        rivals = [way for way in ways if way[depth:] and way[:depth] == offer["steps"][:depth]]
        if step.get("face") or any(steps[depth] != step for steps in rivals):
            on_board = piece(page, step["piece"])
            tap(on_board if on_board.count() else button(page, step["label"]))
    expect(page.locator(".outcome")).to_contain_text(offer["label"])
    return tap(button(page, "Confirm"))


def on_screen(page, x, y):
    """Where a point of the form's table is."""
    script = """(table, [x, y]) => {
        const at = new DOMPoint(x, y).matrixTransform(table.getScreenCTM());
        return {x: at.x, y: at.y};
    }"""
    return page.locator("#offers [data-table]").evaluate(script, [x, y])


@contextmanager
def holding(page, grip):
    """Press on something on the form's table. Gives a function that drags it to a point."""
    page.locator("#offers svg.plan").evaluate("plan => plan.scrollIntoView({block: 'center'})")
    box = grip.bounding_box()
    start = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
    if not page.evaluate("navigator.maxTouchPoints"):
        page.mouse.move(**start)
        page.mouse.down()
        yield lambda x, y: page.mouse.move(**on_screen(page, x, y), steps=4)
        page.mouse.up()
        return
    screen = page.context.new_cdp_session(page)

    def touch(kind, *points):
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    touch("touchStart", start)
    yield lambda x, y: touch("touchMove", on_screen(page, x, y))
    touch("touchEnd")


def seated(opener, game, seat):
    """A new browser that has taken a seat of a `HostedGame`, whose turn it is."""
    page = opener(f"{game.server.url}/games/{game.id}/join#{game.tokens[seat]}")
    tap(page.get_by_role("button", name="Take this seat"))
    expect(page.locator("#offers button").first).to_be_visible()
    return page
