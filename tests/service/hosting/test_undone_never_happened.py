"""However a game is rewound, every way of reaching its state gives the same one."""

import json
from random import Random

import msgspec
import pytest

from tests.support.client import HostedGame, refused, succeeded
from tests.support.duel import position
from warband_core import LocalGame
from warband_core.game.referee.offers import waiting_for
from warband_core.game.state.game import ALL_SEEING, Game
from warband_core.log.archive import read_archive
from warband_core.rules.loading.catalogue import Catalogue

SIDES = [["Ann", "Al"], ["Bo"]]
SEATS = ["a1", "a2", "b1"]
ENTRIES = 150
CASES = list(enumerate(["consent", "consent", "consent", "free", "free", "judge"]))


class Model:
    """Which actions stand, worked out from the requests alone."""

    def __init__(self):
        self.after = [()]
        """For each entry, the (seq, seat, action) that stood just after it."""
        self.redoable = []

    @property
    def now(self):
        return self.after[-1]

    def act(self, seat, action):
        self.after.append((*self.now, (len(self.after), seat, action)))
        self.redoable = []

    def undo(self, to):
        self.redoable.append(self.now)
        self.after.append(self.after[to])

    def redo(self):
        self.after.append(self.redoable.pop())

    def wait(self):
        self.after.append(self.now)


class Table:
    """A hosted game, played at random beside its model."""

    def __init__(self, server, seed, policy):
        self.game = HostedGame.create(server, sides=SIDES, undo=policy)
        self.model, self.live = Model(), []
        self._random = Random(seed)
        self._callers = ["judge"] if policy == "judge" else SEATS
        self._undoers = []
        self._look()
        while len(self.live) < ENTRIES:
            self._step()

    def _look(self):
        view = self.game.view()
        assert view["seq"] == len(self.live) == len(self.model.after) - 1
        self.live.append(position(view))

    def _step(self):
        game, model, random = self.game, self.model, self._random
        by, luck = random.choice(self._callers), random.random()
        own = [seq for seq, seat, _ in model.now if by in (seat, "judge")]
        to = random.randrange(len(model.after))
        if model.redoable and luck < 0.4:
            self._settle("/redo", self._undoers.pop())
            model.redo()
        elif luck < 0.03:
            return refused(game.post("/redo", by), 409, "nothing-to-redo")
        elif self.live[-1]["waiting_for"] and luck < 0.8:
            seat = random.choice(self.live[-1]["waiting_for"])
            action = random.choice(game.offers(seat))["action"]
            game.act(seat, action)
            model.act(seat, action)
        elif luck < 0.83:
            succeeded(game.post("/rulings", "judge", {"reason": "Only a note"}))
            model.wait()
        elif own and luck < 0.95:
            self._settle("/undo", by)
            self._undoers.append(by)
            model.undo(own[-1] - 1)
        elif model.after[to] != model.now:
            self._settle("/undo", by, to=to)
            self._undoers.append(by)
            model.undo(to)
        else:
            return refused(game.post("/undo", by, {"to": to, "reason": "No"}), 409)
        return self._look()

    def _settle(self, path, by, **body):
        answer = succeeded(self.game.post(path, by, {"reason": "Why not", **body}))
        if answer["status"] == "requested":
            self.model.wait()
            self._look()
            succeeded(self.game.post(f"/undo/{answer['seq']}/accept", "a1" if by == "b1" else "b1"))


def position_in(game, at):
    progress = game.history.progresses[at]
    parts = {
        "stage": progress.stage,
        "waiting_for": waiting_for(game, at),
        "result": progress.result,
        "state": game.named_states(ALL_SEEING, at),
    }
    return json.loads(msgspec.json.encode(parts))


def played_straight(actions, catalogue):
    """The positions of a game in which nothing but these actions ever happened."""
    local = LocalGame(["warband"], SIDES)
    for _, seat, action in actions:
        local.act(seat, action)
    game = Game(read_archive(local.archive()).log(), catalogue)
    return {
        tuple(seq for seq, _, _ in actions[:count]): position_in(game, count)
        for count in range(len(actions) + 1)
    }


@pytest.fixture(scope="module")
def tables(own_server):
    """The service is killed after play, so whatever it says next comes from the stored bytes."""
    played = {case: Table(own_server, *case) for case in CASES}
    own_server.kill_and_restart()
    return played


@pytest.mark.parametrize("case", CASES, ids=str)
def test_live_stored_and_archived_states_equal_a_game_without_the_undone_actions(tables, case):
    table, catalogue, straight = tables[case], Catalogue.installed(), {}
    archived = Game(read_archive(table.game.export()).log(), catalogue)
    # Latest first, so that no state is folded from the one just before, as it was in live play.
    for seq, actions in reversed(list(enumerate(table.model.after))):
        standing = tuple(at for at, _, _ in actions)
        if standing not in straight:
            straight |= played_straight(actions, catalogue)
        assert table.live[seq] == straight[standing], seq
        assert position(table.game.view(at=seq)) == straight[standing], seq
        assert position_in(archived, seq) == straight[standing], seq
    ever = {seq for actions in table.model.after for seq, _, _ in actions}
    undone = {entry["seq"] for entry in table.game.entries() if entry["undone"]}
    assert undone == ever - {seq for seq, _, _ in table.model.now}
    assert succeeded(table.game.get("/audit"))["complete"]


def test_the_seeds_reach_every_kind_of_going_back(tables):
    entries = [entry for table in tables.values() for entry in table.game.entries()]
    went = [event for e in entries for event in e["events"] if event["type"] == "went-back"]
    assert {(event["authority"], event["redo"]) for event in went} == {
        (authority, redo)
        for authority in ("alone", "consent", "free", "judge")
        for redo in (False, True)
    }
    assert any("result" in event["crossed"] for event in went)
