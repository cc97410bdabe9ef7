"""What a player can prove about dice and face-down cards, even against the host."""

import json

import pytest

from tests.service.first_blood.table import CONCEDE, card, mustered, placing, reveal
from tests.support.client import HostedGame, refused, succeeded
from tests.support.dice import checked_rolls, derived, files_of
from tests.support.forgery import Forgery, host_key
from tests.support.server import warband


def roll(game):
    game.act("a1", {"type": "roll", "nonce": "left"})
    return game.act("b1", {"type": "roll", "nonce": "right"})


def verified(folder, archive, *receipts):
    (folder / "game.warband").write_bytes(archive)
    (folder / "kept").write_text("".join(receipts), encoding="utf-8")
    flags = ["--receipt", "kept"] if receipts else []
    done = warband("verify", "--json", "game.warband", *flags, cwd=folder)
    report = json.loads(done.stdout)
    assert done.returncode == (0 if report["ok"] else 1)
    return report


@pytest.fixture
def rolled(server):
    """Entry 4 finishes the roll-off."""
    game = mustered(server, dice="rolled")
    roll(game)
    return game


@pytest.mark.parametrize("concede", [True, False], ids=["secrets open", "secrets sealed"])
def test_a_changed_die_face_fails_though_signed_again(server, rolled, tmp_path, concede):
    if concede:
        rolled.act("a1", CONCEDE)
    forgery = Forgery(rolled.export(), host_key(server))
    assert verified(tmp_path, forgery.signed())["ok"]
    [face] = forgery.entry(4)["events"][1]["faces"]["a"]
    archive = forgery.put(4, "events/1/faces/a/0", face % 6 + 1).signed()
    report = verified(tmp_path, archive)
    assert (report["ok"], report["signatures"]) == (False, "good")
    assert [(f["first"], f["code"]) for f in report["faults"]] == [(4, "wrong-dice")]
    refused(server.http.post("/v1/imports", content=archive), 422, "archive-fails-audit")


def test_faces_from_a_share_that_was_never_committed_to_fail(server, rolled, tmp_path):
    a, b = derived(rolled.id, 1, "f" * 64, "left", "right", 2)
    forgery = Forgery(rolled.export(), host_key(server)).put(4, "events/1/proof/share", "f" * 64)
    report = verified(tmp_path, forgery.put(4, "events/1/faces", {"a": [a], "b": [b]}).signed())
    assert report["faults"][0]["code"] == "wrong-dice-share"


def swap_card(forgery, seq, profile):
    forgery.openings = [line for line in forgery.openings if json.loads(line)["seq"] != seq]
    known = {"type": "first-blood.card-known", "card": "a-1", "profile": profile}
    forgery.put(seq, "action", forgery.seal(seq, "action", card(profile), "a"))
    forgery.put(seq, "events/1", forgery.seal(seq, "events/1", known, "a"))
    forgery.openings.sort(key=lambda line: json.loads(line)["seq"])
    return forgery


def test_a_swapped_face_down_card_fails_given_a_receipt_from_after_it_was_placed(server, tmp_path):
    game = placing(server)
    before = succeeded(game.get("/log"))["receipt"]
    game.act("a1", card(0))
    after = game.act("b1", card(0, 10, 40))["receipt"]
    game.act("b1", CONCEDE)
    assert verified(tmp_path, game.export(), before, after)["complete"]
    archive = swap_card(Forgery(game.export(), host_key(server)), 8, 1).signed()
    assert verified(tmp_path, archive, before)["complete"], "Nothing else can tell."
    report = verified(tmp_path, archive, before, after)
    assert not report["ok"]
    assert [(fault["first"], fault["last"]) for fault in report["faults"]] == [(8, 9)]


def test_a_card_revealed_as_another_fails_without_any_receipt(server, tmp_path):
    game = placing(server)
    for turn, profile in enumerate([0, 0, 1, 1, 2]):
        game.act(f"{'ab'[turn % 2]}1", card(profile, 10 + 5 * turn, (10, 40)[turn % 2]))
    seq = game.act("a1", reveal("a-1", (10, 10)))["seq"]
    game.act("b1", CONCEDE)
    forgery = Forgery(game.export(), host_key(server)).put(seq, "events/0/profile", 1)
    assert [fault["first"] for fault in verified(tmp_path, forgery.signed())["faults"]] == [seq]


def test_after_an_undo_across_a_roll_the_next_uses_a_fresh_share(rolled):
    asked = succeeded(rolled.post("/undo", "b1", {"to": 2}))
    assert asked["status"] == "requested"
    succeeded(rolled.post(f"/undo/{asked['seq']}/accept", "a1"))
    roll(rolled)
    first, second = (each["proof"] for each in checked_rolls(rolled.export()))
    assert first["share"] != second["share"]
    report = succeeded(rolled.get("/audit", "a1"))
    assert report["complete"]
    assert [note["flagged"] for note in report["notes"]] == [True]


def test_nothing_that_is_served_gives_away_the_next_roll(server):
    game = mustered(server, dice="rolled")
    known = [game.act("a1", {"type": "roll", "nonce": "left"})]
    known.append(succeeded(game.post("/checks", "b1", {"action": {"type": "roll"}})))
    assert known[-1] == {"ok": True, "seq": 3}
    game.act("a1", CONCEDE)
    fork = HostedGame(server, succeeded(game.post("/forks", "b1", {"at": 3})))
    forked = fork.act("b1", {"type": "roll", "nonce": "right"})["events"][1]
    for viewer in ("a1", "b1", "judge", None):
        known += [game.get(path, viewer).text for path in ("", "/log", "/offers", "/audit")]
        known += [files_of(game.export(viewer)), files_of(fork.export())]
    succeeded(game.post("/undo", "judge", {"reason": "A slip of the thumb"}))
    game.act("b1", {"type": "roll", "nonce": "right"})
    [real] = checked_rolls(game.export())
    assert real["proof"]["share"] != forked["proof"]["share"]
    assert real["proof"]["share"] not in str(known)
