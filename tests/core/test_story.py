"""The story is in the log, sealed and erasable, and never in the way of play."""

import pytest

from tests.support.duel import CONCEDE, MUSTER, STEP_BACK, STRIKE
from tests.support.forgery import Forgery, local_key
from tests.support.local_tournament import audit, refused
from warband_core import LocalGame
from warband_core.errors import Malformed, NotYours, TooLarge, WrongMoment
from warband_core.log import log
from warband_core.log.archive import read_archive


def duel(**terms):
    """Entries 1 to 4 are play, and Ann has two actions."""
    game = LocalGame(["warband"], **terms)
    game.act("a1", MUSTER)
    game.act("b1", MUSTER | {"loadout": "mender"})
    for seat in ("a1", "b1"):
        game.act(
            seat, {"type": "warband.place", "unit": f"{seat}-1", "zone": "close", "lane": "slow"}
        )
    return game


def holds(game, words):
    return words.encode() in b"".join(read_archive(game.archive()).openings)


def test_undo_and_redo_pass_over_the_story_and_leave_it_standing():
    game = duel()
    before = str(game)
    game.act("a1", STRIKE)
    after = str(game)
    game.tell("b1", "She reels.", about=5)
    assert game.undo("a1")
    game.tell("judge", "Or does she?")
    game.erase("judge", game.seq)
    assert str(game) == before != after
    assert game.redo("a1")
    assert str(game) == after
    assert holds(game, "She reels.")
    assert game.audit().complete


def test_a_request_outlasts_the_story_which_is_nobodys_move_to_undo():
    game = duel()
    game.act("a1", STRIKE)
    game.tell("b1", "Ouch.")
    assert not game.undo("b1")
    request = game.seq
    for teller in ("a1", "b1", "judge"):
        game.tell(teller, "Hm.")
    game.accept("a1", request)
    assert game.scenes() == game.scenes(at=3)
    assert game.audit().complete


def test_dice_that_wait_are_not_disturbed():
    game = LocalGame(["first-blood"])
    while game.result is None and game.seq < 40:
        seat = game.waiting_for[0]
        offers = game.offers(seat)
        game.tell("b1", "The wind rises.")
        assert game.offers(seat) == offers
        game.act(seat, offers[0].action)
    report = game.audit()
    assert report.ok
    assert report.chances


def test_words_are_erased_by_their_author_or_a_judge_and_the_log_still_verifies():
    game = duel()
    game.act("a1", STRIKE, narration="Thwack", reason="Spite")
    game.tell("b1", "A curse")
    game.tell("b1", "An oath")
    with refused(NotYours, "not-yours"):
        game.erase("a1", 6)
    for by, seq in (("a1", 5), ("b1", 6), ("judge", 7)):
        game.erase(by, seq)
        with refused(WrongMoment, "no-change"):
            game.erase(by, seq)
    assert not any(holds(game, words) for words in ("Thwack", "Spite", "A curse", "An oath"))
    assert game.audit().complete


def test_a_fork_keeps_the_story_that_was_not_erased_and_what_it_answers():
    game = duel()
    game.tell("a1", "Regretted.")
    game.act("a1", STEP_BACK, narration="Taken back.")
    game.undo("a1")
    game.act("a1", STRIKE, narration="Thwack.")
    game.tell("b1", "She reels.", about=8)
    game.tell("judge", "He nearly fled.", about=6)
    game.tell("a1", "Too late.")
    game.erase("a1", 5)
    fork = game.fork(at=10).fork(seed=2)
    lines = Forgery(fork.archive(), local_key(2))
    assert [(each["by"], each["action"].get("about")) for each in map(lines.entry, (5, 6, 7))] == [
        ("a1", None), ("b1", 5), ("judge", None),
    ]  # fmt: skip
    words = ("Regretted", "Taken back", "Thwack", "She reels", "nearly fled", "Too late")
    assert [each for each in words if holds(fork, each)] == ["Thwack", "She reels", "nearly fled"]
    assert fork.undo("a1")
    fork.erase("b1", 6)
    assert holds(game, "She reels")
    assert fork.audit().complete


def test_the_story_cannot_use_up_the_room_for_play(monkeypatch):
    monkeypatch.setattr(log, "MOST_ENTRIES", 60)
    game = duel()
    for teller in ("a1", "b1", "judge"):
        for _ in range(3):
            game.tell(teller, "On and on.")
            game.erase(teller, game.seq)
        with refused(TooLarge, "share-used"):
            game.tell(teller, "And on.")
    game.act("a1", CONCEDE)


@pytest.mark.parametrize(
    ("by", "text", "about", "error", "code"),
    [
        ("a1", " \n ", None, Malformed, "malformed"),
        ("a1", "a\x00b", None, Malformed, "malformed"),
        ("a1", "x" * 2001, None, Malformed, "too-long"),
        ("a1", "Soon.", 1, WrongMoment, "no-such-entry"),
        ("a1", "Before.", -1, WrongMoment, "no-such-entry"),
        ("a2", "Who?", None, NotYours, "not-yours"),
    ],
)
def test_what_cannot_be_told(by, text, about, error, code):
    with refused(error, code):
        LocalGame(["warband"]).tell(by, text, about)


@pytest.mark.parametrize(
    ("seq", "path", "value", "code"),
    [
        (5, "by", "host", "refused-action"),
        (5, "events/0/about", 5, "dangling-reference"),
        (5, "events/0/about", 1, "wrong-events"),
        (5, "narration", None, "misplaced-part"),
        (6, "by", "a1", "refused-action"),
        (0, "action/format", 1, "too-new-for-format"),
    ],
)
def test_the_audit_finds_a_forged_story_or_erasure(seq, path, value, code):
    game = duel()
    game.tell("b1", "Dusk.", about=4)
    game.erase("b1", 5)
    forged = Forgery(game.archive(), local_key()).put(seq, path, value).signed()
    assert code in {fault.code for fault in audit(forged).faults}
