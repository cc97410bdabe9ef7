"""Takes the manual's pictures from a running service: `python -m tests.support.pictures`.

It needs Chromium, and pngquant to keep the files small.
"""

import subprocess
import tempfile

from tests.support.browser import Visitors, chromium
from tests.support.client import HostedGame, succeeded
from tests.support.outside import ROOT
from tests.support.playing import button, seated
from tests.support.process import ServerProcess
from tests.support.tournament import HostedTournament

FOLDER = ROOT / "docs/images"
RULE = ROOT / "docs/authors/examples/last-stand/last_stand.py"
PLAYERS = ["Ann", "Bo", "Cy", "Di", "Ed", "Fay", "Gus", "Hal"]
SHARP = {"viewport": {"width": 390, "height": 810}, "device_scale_factor": 1.5}


def save(page, name):
    file = FOLDER / f"{name}.png"
    page.wait_for_load_state()
    page.mouse.move(0, 0)
    page.screenshot(path=file, animations="disabled")
    subprocess.run(["pngquant", "--force", "--nofs", "--output", file, "128", file], check=True)


def order(game, unit, kind, **fields):
    game.act(unit[:2], {"type": f"warband.{kind}", "unit": unit, **fields})


def sit(opener, game, seat):
    """Taking a seat replaces its token, so the client is given the browser's."""
    page = seated(opener, game, seat)
    game.tokens[seat] = page.context.cookies()[0]["value"].partition(".")[2]
    return page


def home_and_invitation(server, visitors):
    save(visitors.phone(server.url, **SHARP), "home-phone")
    page = visitors.laptop(server.url, viewport={"width": 900, "height": 640})
    page.locator("#preset-duel [data-way=friend]").click()
    page.get_by_label("Your name").fill("Ann")
    page.get_by_label("Their name").fill("Bo")
    page.get_by_role("button", name="Start", exact=True).click()
    page.wait_for_url("**/invite*")
    save(page, "invitation")


def skirmish(server, visitors):
    presets = succeeded(server.http.get("/v1/rules"))["presets"]
    [options] = [preset["options"] for preset in presets if preset["id"] == "skirmish"]
    game = HostedGame.create(server, options=options, judge=False)
    laptop = sit(visitors.laptop, game, "a1")
    for seat, loadouts in (("a1", "reaver bulwark mender"), ("b1", "bulwark ranger reaver")):
        for loadout in loadouts.split():
            game.act(seat, {"type": "warband.muster", "loadout": loadout})
    places = {
        "a1": [("close", "slow"), ("close", "fast"), ("near", "fast")],
        "b1": [("close", "fast"), ("far", "fast"), ("near", "fast")],
    }
    for number in (0, 0, 1, 1, 2, 2):
        seat = game.view()["waiting_for"][0]
        zone, lane = places[seat][number]
        order(game, f"{seat}-{number + 1}", "place", zone=zone, lane=lane)
    while True:  # Until it is the turn of Ann's Reaver, who is spared.
        offers = game.offers(game.view()["waiting_for"][0])
        action = next(o["action"] for o in offers if o["action"].get("target") != "a1-1")
        if action["unit"] == "a1-1":
            break
        game.act(action["unit"][:2], action)
    laptop.reload()
    save(laptop, "game-laptop")
    same_seat = {"storage_state": laptop.context.storage_state()}
    save(visitors.phone(laptop.url, **SHARP, **same_seat), "game-phone")


def tournament(server, visitors):
    event = HostedTournament.create(server, PLAYERS, rounds=3)
    event.play_round()
    waiting, done, reported, _ = (table["players"] for table in event.pair()["tables"])
    event.do("/rounds/2/clock", do="start")
    event.result(2, 2, done[0], vp={done[0]: 7, done[1]: 3})
    event.result(2, 3, reported[1], by=reported[1], vp={reported[0]: 2, reported[1]: 6})
    for name, holder, opener, size in (
        ("desk", "organiser", visitors.laptop, {"viewport": {"width": 1280, "height": 880}}),
        ("player-phone", waiting[0], visitors.phone, SHARP),
    ):
        page = opener(f"{server.url}/tournaments/{event.id}/join#{event.tokens[holder]}", **size)
        page.get_by_role("button", name="Take this seat").click()
        page.wait_for_url(lambda url: "/join" not in url)
        save(page, name)


def house_rule(server, visitors):
    """The duel of first-game.md just after its entry 7, where the Mender is down to 3 POWER."""
    game = HostedGame.create(server, rules=["warband", "last-stand"], judge=False)
    page = sit(visitors.laptop, game, "b1")
    for seat, loadout in (("a1", "reaver"), ("b1", "mender")):
        game.act(seat, {"type": "warband.muster", "loadout": loadout})
    for unit in ("a1-1", "b1-1"):
        order(game, unit, "place", zone="close", lane="slow")
    order(game, "a1-1", "play", card="hatchet", target="b1-1", aim="power")
    (FOLDER / "board.svg").write_bytes(game.get("/board.svg").content)
    order(game, "a1-1", "pass")
    page.reload()
    button(page, game.offers("b1")[0]["steps"][1]["label"]).click()
    save(page, "house-rule")


if __name__ == "__main__":
    flags = "--plugin", RULE, "--public-url", "http://192.168.1.20:8000"
    with (
        tempfile.TemporaryDirectory() as folder,
        ServerProcess(folder, *flags) as server,
        chromium() as browser,
    ):
        for take in (home_and_invitation, skirmish, tournament, house_rule):
            take(server, Visitors(browser))
