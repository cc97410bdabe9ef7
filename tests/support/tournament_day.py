"""A small tournament in which nearly everything happens, and forgeries of its archive."""

from functools import cache

from tests.support.forgery import Forgery
from tests.support.local_tournament import LocalTournament
from warband_core.game.actions import Ruling
from warband_core.game.commands import TakeBack
from warband_core.tournament import actions as a
from warband_core.tournament.commands.settings import ChangeSettings

ROUND_1 = [("p1", "p2"), ("p3", "p4")]


class Day:
    """Four players, two rounds and a final. `at` has the position of each notable entry."""

    def __init__(self):
        names = ["Ann", "Bo", "Cy", "Di"]
        self.event = event = LocalTournament(names, rules=["warband"], lists=True)
        self.at = at = {}
        event.appoint("Jo")
        for player, loadout in [("p1", "mender"), ("p1", "reaver"), ("p2", "mender")]:
            event.hand_in(player, {"loadout": loadout})
        event.do(ChangeSettings({"round_minutes": 45}))
        event.pair(ROUND_1)
        at["round 1"] = event.seq
        self.played, self.typed = event.game(1, 1), event.game(1, 2)
        self.played.concede("b1")
        at["conceded"] = event.seq
        at["report"] = event.result(1, 2, "p3", "p3", vp={"p3": 2}).seq
        at["confirm"] = event.result(1, 2, "p3", "p4", vp={"p3": 2}).seq
        event.do(a.Dispute(1, 1), "p2", "Wrong button")
        self.played.do("j1", TakeBack(), "A slip")
        at["rewind"] = event.seq
        self.played.concede("a1")
        event.do(a.CloseDispute(1, 1), "j1", "Played on")
        at["penalty"] = event.do(a.Penalise("p4", points=1), "j1", "Late").seq
        at["amend"] = event.result(1, 2, "p4", vp={"p4": 5}, reason="Slip misread").seq
        options = {"warband": {"own_cards": True}}
        event.pair(ROUND_1, override=True, reason="Grudge match", options=options)
        at["round 2"] = event.seq
        event.result(2, 1, "p2", "j1", forfeit=True)
        event.result(2, 2, "p4", "j1")
        event.cut(2)
        at["cut"] = event.seq
        event.pair()
        at["final"] = event.seq
        self.final = event.game(3, 1)
        self.final.concede("b1")
        self.last_word = self.final.do("j1", Ruling(), "Well fought").seq
        at["finish"] = event.do(a.Finish(True)).seq
        self.archive, self.key = event.archive(), event.notary.key

    def forgery(self, game=None):
        """Of the tournament's own log, or of one game's."""
        return Forgery(self.archive, self.key, folder_of(game) if game else "")

    def forged_game(self, game, change):
        """The tournament's forgery, in which a changed game's checkpoints are made to fit."""
        forged = self.forgery(game)
        change(forged)
        whole = Forgery(forged.signed(), self.key)
        for seq in range(len(whole.lines)):
            origin, *rest = (whole.entry(seq)["action"].get("checkpoint") or "").split("\n")
            if origin == forged.origin:
                whole.put(seq, "action/checkpoint", forged.receipt(int(rest[0])))
        return whole


def folder_of(game):
    return f"games/{game.id}/"


finished_day = cache(Day)
"""Shared, so leave its event as it is."""
