"""The two rule texts, each played through from top to bottom against a running service."""

import re

import pytest

from tests.support.client import HostedGame, refused


def card(kind="HAND", power=1, armour=0, name="Thing", **more):
    return {"name": name, "type": kind, "power": power, "armour": armour, **more}


class Table:
    def __init__(self, server, plugin, sides=(("Ann",), ("Bo",)), **options):
        self.plugin = plugin
        self.game = HostedGame.create(server, [plugin], sides, options={plugin: options})

    def action(self, kind, fields):
        return {"action": {"type": f"{self.plugin}.{kind}", **fields}}

    def do(self, seat, kind, **fields):
        self.game.act(seat, **self.action(kind, fields))

    def broken_rule(self, seat, kind, **fields):
        answer = self.game.post("/checks", seat, self.action(kind, fields))
        return None if answer.is_success else refused(answer, 422)["rule"]

    def state(self, by=None):
        return self.game.view(by)["state"][self.plugin]

    def tokens(self, unit):
        return [self.state()["units"][unit][field] for field in ("power", "armour", "fury")]

    @property
    def turn(self):
        return self.game.view()["waiting_for"]


@pytest.mark.parametrize(("kind", "most"), [("HAND", 2), ("RING", 2), ("BAG", 3), ("HEAD", 1)])
def test_a_unit_holds_so_many_cards_of_a_type(server, kind, most):
    table = Table(server, "warband")
    assert table.broken_rule("a1", "muster", cards=[card(kind)] * most) is None
    assert table.broken_rule("a1", "muster", cards=[card(kind)] * (most + 1)) == "W7"
    pole = card("TWO-HANDED", name="Pole")
    assert table.broken_rule("a1", "muster", cards=[card(), pole]) == "W8"


def test_four_turns_follow_the_lanes_and_the_board_shows_them_so(server):
    table = Table(server, "warband", [["Ann", "Cy"], ["Bo", "Di"]])
    lanes = {"a1": "slow", "a2": "fast", "b1": "slow", "b2": "fast"}
    for seat in lanes:
        table.do(seat, "muster", loadout="reaver")
    for seat, lane in lanes.items():
        table.do(seat, "place", unit=f"{seat}-1", zone="far", lane=lane)
    board = table.game.get("/board.svg").text
    # Both sides share the zones (W6), so each is drawn once.
    words = re.findall(r">(CLOSE|NEAR|FAR|FAST|SLOW)<", board)
    assert words == ["FAST", "SLOW", "CLOSE", "NEAR", "FAR"]
    moves = [("a2", "near"), ("b2", "near"), ("a1", "near"), ("a1", "close")]
    for seat, zone in [*moves, ("b1", "near"), ("b1", "close")]:
        assert table.turn == [seat]
        table.do(seat, "move", unit=f"{seat}-1", zone=zone)
    assert (table.state()["round"], table.turn) == (2, ["a2"])
    strike = {"unit": "a2-1", "card": "hatchet", "aim": "power"}
    assert table.broken_rule("a2", "play", target="b1-1", **strike) == "W6"
    assert table.broken_rule("a2", "play", target="b2-1", **strike) is None


def test_power_armour_and_fury(server):
    table = Table(server, "warband", units_per_player={"b1": 5})
    weapons = [card(power=n, armour=1, name=f"Axe {n}", effect="strike") for n in (2, 3)]
    table.do("a1", "muster", cards=weapons)
    for hand in [*[card()] * 4, card(power=9, armour=7)]:
        table.do("b1", "muster", cards=[hand])
    enemies = [f"b1-{n}" for n in range(1, 6)]
    for unit in ("a1-1", *enemies):
        table.do(unit[:2], "place", unit=unit, zone="close", lane="slow")
    assert table.tokens("a1-1") == [5, 2, 0]

    def fight(*strikes):
        for axe, (target, aim, fury) in zip(("axe-2", "axe-3"), strikes, strict=True):
            table.do("a1", "play", unit="a1-1", card=axe, target=target, aim=aim, fury=fury)
        for unit in enemies:
            if table.tokens(unit)[0]:
                table.do("b1", "pass", unit=unit)
        return table.tokens("a1-1")[2], table.tokens("b1-5")[:2]

    assert fight(("b1-1", "power", 0), ("b1-2", "power", 0)) == (2, [9, 7])
    assert fight(("b1-3", "power", 0), ("b1-4", "power", 0)) == (3, [9, 7])
    assert fight(("b1-5", "power", 0), ("b1-5", "armour", 0)) == (3, [9, 2])
    assert fight(("b1-5", "power", 2), ("b1-5", "armour", 0)) == (1, [4, 0])


def test_a_battle_from_the_muster_to_the_sixth_round(server):
    table = Table(server, "first-blood", dice="entered")
    game = table.game
    assert table.broken_rule("a1", "muster", profiles=["ogre"] * 3) == "F1"
    for seat in ("a1", "b1"):
        table.do(seat, "muster", profiles=["ogre", "mender"])
    rock = {"shape": "circle", "x": 5, "y": 40, "radius": 3}
    table.do("a1", "propose-terrain", pieces=[rock, rock | {"x": 43, "zonal": True}])
    table.do("b1", "accept-terrain")
    game.act("a1", {"type": "roll", "die": 2})
    game.act("b1", {"type": "roll", "die": 5})
    assert table.turn == ["b1"]
    table.do("b1", "choose-zone", zone="B")
    assert table.turn == ["b1"]
    table.do("b1", "choose-tactic", tactic="blood-oath")
    assert table.broken_rule("a1", "choose-tactic", tactic="blood-oath") == "F6"
    table.do("a1", "choose-tactic", tactic="sworn-guard")

    def placing(seat, x, y, angle=0):
        return table.broken_rule(seat, "place-card", profile=1, x=x, y=y, angle=angle)

    assert placing("a1", 24, 10) == "F7"
    assert [placing("b1", 24, 29.7), placing("b1", 5, 40)] == ["F8", "F10"]
    assert placing("b1", 43, 40, angle=37) is None
    table.do("b1", "place-card", profile=0, x=24, y=29.75, angle=0)
    assert [table.state(by)["cards"]["b-1"]["profile"] for by in ("a1", "b1")] == [None, 0]
    assert [placing("a1", 24, 17.25), placing("a1", 24, 17.24)] == ["F9", None]
    table.do("a1", "place-card", profile=0, x=24, y=17.24, angle=0)
    assert placing("b1", 25, 31) == "F10"
    table.do("b1", "place-card", profile=1, x=27, y=29.75, angle=0)
    table.do("a1", "place-card", profile=1, x=10, y=5, angle=0)

    def revealing(*warriors, **more):
        return table.broken_rule("b1", "reveal", card="b-2", warriors=warriors, **more)

    assert table.turn == ["b1"]
    assert [revealing([27, 25.52]), revealing([24.5, 29.75])] == ["F12", "F13"]
    assert revealing([27, 29.75], surrounded=True) == "F14"
    table.do("b1", "reveal", card="b-2", warriors=[[27, 25.54]])  # Outside its zone.
    assert table.turn == ["a1"]
    game.play(until=lambda view: view["state"]["first-blood"]["phase"] == "supremacy")
    for _ in range(6):
        assert game.view()["result"] is None
        game.act("a1", {"type": "roll", "die": 1})
        game.act("b1", {"type": "roll", "die": 6})
        game.act("a1", {"type": "reported.report", "holders": {"m1": "a"}})
        game.act("b1", {"type": "reported.confirm"})
    assert game.view()["result"]["winner"] == "a"


@pytest.mark.parametrize(
    ("options", "inches"), [({}, 48), ({"table": 36}, 36), ({"table": 24}, 24)]
)
def test_the_table_is_four_feet_unless_agreed_otherwise(server, options, inches):
    table = Table(server, "first-blood", **options)
    for seat in ("a1", "b1"):
        table.do(seat, "muster", list="toll-wardens")
    for radius, rule in ((1, None), (1.1, "F4")):
        rock = {"shape": "circle", "x": inches - 1, "y": inches - 1, "radius": radius}
        assert table.broken_rule("a1", "propose-terrain", pieces=[rock]) == rule
