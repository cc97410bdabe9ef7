"""The hall's stand-ins against real browsers: each must make the same requests. Needs chromium."""

import asyncio
import tempfile
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urlsplit

from tests.bench.figures import Figure
from tests.bench.hall import Event
from tests.bench.phones import at_rest, opened
from tests.support.browser import Visitors, chromium
from tests.support.playing import caught_up, offers, take
from tests.support.process import ServerProcess

MOVES = 6
REST = 1.0
"""In seconds: longer than so few pages gather for."""


async def small_hall(port):
    """Table 1 is played on two phones. Gives it, with each page's stand-in by name."""
    event = await Event.create(port, 6, rules=["warband"])
    await event.pair()
    (a, b), (c, _), (e, _) = (table["players"] for table in event.tables)
    game = event.tables[0]["game"]
    return event, {
        "side a": event.page(a, game=game),
        "side b": event.page(b, game=game),
        "a player with a result": event.page(c),
        "a player without": event.page(e),
        "the standings": event.page(e, "/standings"),
        "the desk": event.page("organiser"),
    }


def is_plain(offer):
    return not offer.get("inputs")


async def by_stand_ins(port):
    event, pages = await small_hall(port)
    every = await opened([*pages.values()])
    await at_rest(every, REST)
    for page in every:
        page.asked.clear()
    for _ in range(MOVES):
        mover = next(page for page in every if "due" in page.main)
        await mover.act(next(filter(is_plain, mover.offers["offers"]))["action"])
        await at_rest(every, REST)
    await event.ask(*event.result(event.tables[1]))
    await at_rest(every, REST)
    await asyncio.gather(*(page.close() for page in every))
    event.api.close()
    return {name: page.asked for name, page in pages.items()}


def by_browsers(server, visitors, run):
    event, stand_ins = run(small_hall(server.port))
    pages, asked = {}, {name: Counter() for name in stand_ins}

    def open_page(name, stand_in):
        def count(request):
            path = urlsplit(request.url).path
            if request.headers.get("x-warband-page"):
                asked[name][path.rpartition("/")[2] if "/api/" in path else "page"] += 1

        def count_sent(socket):
            socket.on(
                "framesent", lambda text: asked[name].update(["actions"] * ("action" in text))
            )

        page = pages[name] = visitors.phone(f"{server.url}/healthz")
        cookie, _, value = stand_in.cookie.partition("=")
        page.context.add_cookies([{"name": cookie, "value": value, "url": server.url}])
        page.on("request", count)
        page.on("websocket", count_sent)
        page.goto(stand_in.path)
        return page

    first, *_ = [open_page(*each) for each in stand_ins.items()]
    first.wait_for_timeout(REST * 1000)
    for counted in asked.values():
        counted.clear()
    for _ in range(MOVES):
        mover = next(page for page in pages.values() if page.locator("main[data-due]").count())
        seq, among = int(mover.get_attribute("main", "data-seq")), offers(mover)
        take(mover, next(filter(is_plain, among)), among)
        for side in ("side a", "side b"):
            caught_up(pages[side], seq + 1)
        first.wait_for_timeout(REST * 1000)
    run(event.ask(*event.result(event.tables[1])))
    first.wait_for_timeout(2 * REST * 1000)
    return asked


def benchmark(smoke):
    if smoke:  # The pages' own tests run a browser.
        return
    with tempfile.TemporaryDirectory() as folder, ServerProcess(folder) as server:
        expected = asyncio.run(by_stand_ins(server.port))
        # Playwright has an event loop of its own in this thread.
        with asyncio.Runner() as loop, ThreadPoolExecutor(1) as thread, chromium() as browser:
            real = by_browsers(
                server, Visitors(browser), lambda work: thread.submit(loop.run, work).result()
            )
    for name, asked in real.items():
        apart = (asked - expected[name]).total() + (expected[name] - asked).total()
        remark = f"{dict(asked)} against {dict(expected[name])}"
        yield Figure(f"requests that differ: {name}", apart, "", under=1, remark=remark)
