"""A duel with one blunder in it, and waiting for a review."""

import time

from tests.support.client import HostedGame, succeeded
from tests.support.duel import MUSTER, passing


def blundered(server):
    """Ann passes when a shot would have won, and Bo fells her. Gives the game and that entry."""
    game = HostedGame.create(server)
    game.act("a1", MUSTER | {"loadout": "ranger"})
    game.act("b1", MUSTER)
    for seat in ("a1", "b1"):
        place = {"type": "warband.place", "unit": f"{seat}-1", "zone": "near", "lane": "slow"}
        game.act(seat, place)

    def play(seat, card, target, **aim):
        action = {"type": "warband.play", "unit": f"{seat}-1", "card": card, "target": target}
        game.act(seat, action | aim)

    play("a1", "longbow", "b1-1", aim="armour")
    play("a1", "firepot", "b1-1", aim="power")
    play("b1", "salve", "b1-1")
    play("b1", "hatchet", "a1-1", aim="armour")
    blunder = game.act("a1", passing("a1"))["seq"]
    play("b1", "hatchet", "a1-1", aim="power")
    game.act("b1", {"type": "warband.move", "unit": "b1-1", "lane": "fast"})
    play("b1", "hatchet", "a1-1", aim="power")
    return game, blunder


def review_of(game, by=None):
    for _ in range(3000):
        if (answer := game.get("/review", by)).status_code != 202:
            return succeeded(answer)
        time.sleep(0.05)
    raise AssertionError("The review was never finished.")
