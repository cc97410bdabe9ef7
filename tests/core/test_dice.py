"""Dice, for a plugin that only asks for a roll."""

from collections import Counter

import pytest

from tests.support import cups
from tests.support.cups import Cups, Shake
from tests.support.dice import checked_rolls, files_of
from tests.support.messages import mentions
from warband_core import Illegal, LocalGame, Malformed


def shaken(dice=1, entered=False, **terms):
    game = LocalGame(["warband", "cups"], plugins=[cups], **terms)
    game.act("a1", Shake(dice, entered))
    return game


def roll(game, nonce_a="left", nonce_b="right"):
    game.act("a1", {"type": "roll", "nonce": nonce_a})
    game.act("b1", {"type": "roll", "nonce": nonce_b})
    return game.view().state(Cups).rolls[-1]


@pytest.mark.parametrize("dice", [1, 2, 200])
def test_faces_follow_from_the_committed_share_and_the_nonces(dice):
    game = shaken(dice)
    for number in range(5):
        assert [len(faces) for faces in roll(game, f"é {number}", "🎲").values()] == [dice, dice]
        game.act("a1", Shake(dice))
    assert len(checked_rolls(game.archive())) == 5
    assert game.audit().complete


def test_no_face_is_favoured():
    faces = roll(shaken(150_000))
    counts = Counter(faces["a"] + faces["b"])
    # Chi-squared at 0.1%. Keeping the bytes over 251 would give about 42.
    assert sum((counts[face] - 50_000) ** 2 / 50_000 for face in range(1, 7)) < 20.5


def test_either_nonce_or_the_hosts_share_changes_the_faces():
    usual = roll(shaken(20))
    assert roll(shaken(20)) == usual
    assert roll(shaken(20), nonce_a="other") != usual
    assert roll(shaken(20), nonce_b="other") != usual
    assert roll(shaken(20), "lef", "tright") != usual
    assert roll(shaken(20, seed=1)) != usual


def test_a_share_is_nowhere_until_its_roll_even_once_secrets_are_open():
    game = shaken()
    game.act("a1", {"type": "roll"})
    game.act("a1", {"type": "concede"})
    known = str(files_of(game.archive("b1")))
    game.undo("judge", reason="A slip")
    game.act("b1", {"type": "roll"})
    [rolled] = checked_rolls(game.archive())
    assert rolled["proof"]["share"] not in known


@pytest.mark.parametrize(("entered", "part"), [(False, {"nonce": "n"}), (True, {"die": 3})])
def test_nobody_undoes_their_part_of_a_roll_alone(entered, part):
    game = shaken(entered=entered)
    for seat in ("a1", "b1"):
        game.act(seat, {"type": "roll", **part})
        assert not game.undo(seat)
    assert game.view().state(Cups).rolls


def test_asking_for_a_roll_can_be_undone_alone():
    game = shaken()
    assert game.undo("a1")
    assert game.view().roll is None


def test_after_an_undo_the_same_nonces_meet_a_fresh_share():
    game = shaken(20)
    first = roll(game)
    assert not game.undo("b1", to=1)
    game.accept("a1", game.seq)
    assert roll(game) != first
    assert len({rolled["proof"]["share"] for rolled in checked_rolls(game.archive())}) == 2
    report = game.audit()
    assert report.complete
    assert [(note.kind, note.flagged) for note in report.notes] == [("undo", True)]


def test_a_redo_brings_back_the_faces_but_not_the_spent_share():
    game = shaken(20, undo="free")
    first = roll(game)
    game.undo("a1", to=1)
    game.redo("a1")
    assert game.view().state(Cups).rolls == (first,)
    game.act("a1", Shake(20))
    roll(game)
    assert len({rolled["proof"]["share"] for rolled in checked_rolls(game.archive())}) == 2


@pytest.mark.parametrize(("nonce", "noted"), [("", True), ("mine", False)])
def test_the_audit_marks_a_roll_that_trusts_the_host(nonce, noted):
    game = shaken()
    roll(game, "", nonce)
    assert any(note.code == "roll-without-nonce" for note in game.audit().notes) == noted


def test_entered_dice_are_shown_as_entered():
    game = shaken(2, entered=True)
    game.act("b1", {"type": "roll", "die": [6, 1]})
    game.act("a1", {"type": "roll", "die": [2, 3]})
    assert game.view().state(Cups).rolls == ({"a": (2, 3), "b": (6, 1)},)
    assert mentions(game.story()[-1], "entered", "luck", "Ann", 2, 3, "Bo", 6, 1)
    assert game.audit().complete


@pytest.mark.parametrize(
    ("entered", "action", "saying"),
    [
        (False, {"type": "roll", "die": 6}, r"`die` \(C3"),
        (False, {"type": "roll", "nonce": "two\nlines"}, "nonce.*line.*C3"),
        (False, {"type": "roll", "nonce": "n" * 129}, "128"),
        (False, {"type": "cups.whistle"}, "luck.*C3"),
        (True, {"type": "roll"}, "physical.*`die`.*C3"),
        (True, {"type": "roll", "die": [1, 2]}, r"`die`.*\bface\b.*C3"),
        (True, {"type": "roll", "die": 4, "nonce": "n"}, "`die`.*nonce.*C3"),
        (True, {"type": "roll", "die": 7}, "`die`.* 6 "),
        (True, {"type": "roll", "die": 0}, "`die`.* 1 "),
    ],
)
def test_a_bad_roll_is_refused_with_the_fix(entered, action, saying):
    game = shaken(entered=entered)
    with pytest.raises((Illegal, Malformed), match=saying):
        game.act("a1", action)
    assert game.seq == 1


def test_a_side_rolls_once_and_only_when_asked():
    game = shaken(sides=[["Ann", "Al"], ["Bo"]])
    assert game.waiting_for == ["a1", "a2", "b1"]
    game.act("a2", {"type": "roll"})
    assert (game.waiting_for, game.offers("a1")) == (["b1"], [])
    with pytest.raises(Illegal, match="Your side has rolled"):
        game.act("a1", {"type": "roll"})
    game.act("b1", game.offers("b1")[0].action)
    with pytest.raises(Illegal, match="No roll is wanted"):
        game.act("b1", {"type": "roll"})
