"""A small hosted game whose every entry is known."""

from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

from tests.support.client import HostedGame

MUSTER = {"type": "warband.muster", "loadout": "reaver"}
CONCEDE = {"type": "concede"}
STRIKE = {
    "type": "warband.play", "unit": "a1-1", "card": "hatchet", "target": "b1-1", "aim": "power",
}  # fmt: skip
STEP_BACK = {"type": "warband.move", "unit": "a1-1", "zone": "near"}


def passing(seat):
    return {"type": "warband.pass", "unit": f"{seat}-1"}


def duel(server, **terms):
    """Ann's Reaver faces Bo's Mender in CLOSE. The log is at entry 4, and Ann has two actions."""
    game = HostedGame.create(server, **terms)
    game.act("a1", MUSTER)
    game.act("b1", MUSTER | {"loadout": "mender"})
    for seat in ("a1", "b1"):
        place = {"type": "warband.place", "unit": f"{seat}-1", "zone": "close", "lane": "slow"}
        game.act(seat, place)
    return game


def position(view):
    """The part of a view that play changes and undo restores."""
    return {part: view[part] for part in ("stage", "waiting_for", "result", "state")}


def at_once(calls):
    """Each call's result. They set off together, on a thread each."""
    start = Barrier(len(calls))

    def run(call):
        start.wait()
        return call()

    with ThreadPoolExecutor(len(calls)) as threads:
        return list(threads.map(run, calls))
