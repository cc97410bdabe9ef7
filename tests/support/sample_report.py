"""The manual's battle report. `python -m tests.support.sample_report` makes it again."""

import tempfile
from pathlib import Path

from tests.support.outside import ROOT
from warband_core import LocalGame
from warband_service.cli import main

PAGE = ROOT / "docs/players/sample-report.html"
CHAIN = {
    "name": "Toll Chain", "type": "HAND", "power": 4, "armour": 1, "effect": "strike",
    "text": "Forty links, one for each year that her father kept the bridge.",
}  # fmt: skip


def tale():
    options = {"warband": {"units_per_player": 1, "consequences": True}}
    game = LocalGame(["warband"], [["Ann", "Al"], ["Bo", "Bea"]], options=options, undo="free")

    def act(seat, kind, words=None, **fields):
        game.act(seat, {"type": kind, **fields}, narration=words)
        return game.seq

    def order(seat, kind, words=None, **fields):
        return act(seat, f"warband.{kind}", words, unit=f"{seat}-1", **fields)

    game.tell(
        "a1",
        "It has rained on Harrow Bridge for nine days. There is fever in the hills, and the town "
        "has ordered that nobody shall cross.\n\nAt dusk a lantern comes down the hill road.",
    )
    act(
        "a1", "warband.muster", "Ysolde keeps the bridge. She has never once waived the toll.",
        name="Ysolde", cards=[CHAIN, "round-shield", "mail", "iron-helm"],
    )  # fmt: skip
    act(
        "a2", "warband.muster", "Pip is paid to count carts. He brought the bow for rabbits.",
        name="Pip", loadout="ranger",
    )  # fmt: skip
    came = act(
        "b1", "warband.muster", "The man with the lantern keeps his hood up. He knows which "
        "planks are rotten, and steps over them without looking.", name="Garrow", loadout="reaver",
    )  # fmt: skip
    act(
        "b2", "warband.muster", "Behind him an old woman pushes a cart. Something in it coughs.",
        name="Mother Sedge", loadout="mender",
    )  # fmt: skip
    places = {
        "a1": ("close", "slow"), "a2": ("far", "fast"),
        "b1": ("close", "fast"), "b2": ("near", "slow"),
    }  # fmt: skip
    while not game.view().round:
        seat = game.waiting_for[0]
        order(seat, "place", zone=places[seat][0], lane=places[seat][1])
    game.tell("b1", "“There is a doctor in that town,” says the hood. “Drop the chain.”")
    game.tell("a1", "“No.”")

    order(
        "a2", "play", "Pip means it as a warning. He has never been able to miss on purpose.",
        card="longbow", target="b1-1", aim="power",
    )  # fmt: skip
    blow = order(
        "b1", "play", "With an arrow in his shoulder, Garrow goes for the straps of her shield, "
        "and not for the arm behind it.", card="hatchet", target="a1-1", aim="armour",
    )  # fmt: skip
    game.tell(
        "a1",
        "The shield spins away into the river. Only one person ever knew that trick, and she "
        "taught it to him, on this bridge, with a pot lid.\n\n“Take off the hood, little brother.”",
        blow,
    )
    act(
        "b2", "warband.propose", "Nine days of rain have been waiting for this. The middle span "
        "groans, kneels, and tips them both into the flood.", lose={"a1-1": 2, "b1-1": 2},
    )  # fmt: skip
    act("a1", "warband.agree", "She always said that it needed mending.")
    order(
        "a1", "play", "She has one arm round a pier, and he is going past fast. The chain catches "
        "him across the ribs, twice round, and holds.",
        card="toll-chain", target="b1-1", aim="power",
    )  # fmt: skip
    game.tell("b1", "It breaks two of them. He has had worse from her over the last dumpling.")
    act("b2", "concede", "Mother Sedge lays down her staff, and takes hold of the chain to haul.")
    act("b1", "concede", "“You win,” he says, when he can. “That’s your niece in the cart.”")
    game.tell("a2", "Pip saw him step over those planks, and wondered. He never said.", came)
    game.tell(
        "a2",
        "The order says that nobody shall cross the bridge. Pip reads it twice, looks at where "
        "the bridge was, and goes to untie the boat.",
    )
    game.tell(
        "a1",
        "The girl is six now, and well. The toll book for that night has one line, in Ysolde’s "
        "hand:\n\nThree persons and a cart, by water. No charge.",
    )
    return game


def write_report(out):
    with tempfile.TemporaryDirectory() as folder:
        archive = Path(folder) / "tale.warband"
        archive.write_bytes(tale().archive())
        main(["replay", str(archive), "--html", str(out)], standalone_mode=False)


if __name__ == "__main__":
    write_report(PAGE)
