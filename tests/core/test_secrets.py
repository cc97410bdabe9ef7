"""Secrets, for a plugin that only marks an event as one side's."""

import pytest

from tests.support import cups
from tests.support.cups import Cups, Hide, Lift, Peek, Seen, Whistle
from tests.support.dice import files_of
from warband_core import Illegal, LocalGame

CUP = 918_273_645_546
OUTSIDERS = ["b1", "judge", None]


def hidden(cup=CUP, **terms):
    game = LocalGame(["warband", "cups"], [["Ann", "Al"], ["Bo"]], plugins=[cups], **terms)
    game.act("a1", Hide(cup))
    return game


def pebbles(game, viewer, at=None):
    return game.view(viewer, at).state(Cups).pebbles


@pytest.mark.parametrize("viewer", ["a1", "a2"])
def test_a_secret_is_its_whole_sides(viewer):
    game = hidden()
    assert pebbles(game, viewer) == {"a": CUP}
    assert str(CUP) in files_of(game.archive(viewer))["openings.jsonl"]
    assert str(CUP) not in files_of(game.archive(viewer))["log.jsonl"]
    assert game.audit(viewer).complete


@pytest.mark.parametrize("viewer", OUTSIDERS)
def test_others_get_neither_the_event_nor_its_action(viewer):
    game, twin = hidden(), hidden(1)
    assert pebbles(game, viewer) == {}
    assert (game.view(viewer), game.story(viewer)) == (twin.view(viewer), twin.story(viewer))
    mine, theirs = files_of(game.archive(viewer)), files_of(twin.archive(viewer))
    assert str(CUP) not in str(mine)
    assert "cups.hid" not in str(mine)
    assert list(map(len, mine.values())) == list(map(len, theirs.values()))
    report = game.audit(viewer)
    assert (report.ok, report.complete) == (True, False)


def test_the_same_secret_never_has_the_same_seal():
    game = hidden()
    game.undo("a1")
    game.act("a1", Hide(CUP))
    seals = [part[:64] for part in files_of(game.archive())["log.jsonl"].split('"sealed":"')[1:]]
    assert len(set(seals)) == len(seals) == 3 + 2 * 2


def test_a_secret_that_is_taken_back_alone_stays_secret():
    game = hidden()
    assert game.undo("a1")
    assert pebbles(game, "a1") == pebbles(game, "b1", at=1) == {}
    assert str(CUP) not in str(files_of(game.archive("b1")))


@pytest.mark.parametrize(("seat", "action"), [("a1", Lift()), ("b1", Peek())])
def test_nobody_undoes_a_reveal_alone_though_the_plugin_flags_nothing(seat, action):
    game = hidden()
    assert game.act(seat, action) == [Seen(CUP)]
    assert not game.undo(seat)
    game.accept("b1" if seat == "a1" else "a1", game.seq)
    report = game.audit("a1" if seat == "a1" else "b1")
    assert report.ok
    assert [note.flagged for note in report.notes] == [True]
    assert "across a reveal" in game.story()[-1]


def test_a_reveal_cannot_be_undone_alone_under_cover_of_a_later_action():
    game = hidden()
    game.act("a1", Lift())
    game.act("a1", Whistle())
    assert game.undo("a1")
    assert not game.undo("a1")
    assert not game.undo("a1", to=0)


def test_a_reveal_opens_no_seal():
    game = hidden()
    game.act("a1", Lift())
    assert "cups.hid" not in str(files_of(game.archive("b1")))


def test_a_refusal_is_made_from_the_actors_own_view():
    with pytest.raises(Illegal, match="Hide a pebble first"):
        hidden().act("b1", Lift())


@pytest.mark.parametrize("viewer", OUTSIDERS)
def test_a_result_opens_secrets_for_good_but_not_later_ones(viewer):
    game = hidden()
    assert pebbles(game, viewer, at=1) == {}
    game.act("b1", {"type": "concede"})
    assert pebbles(game, viewer, at=1) == {"a": CUP}
    assert game.audit(viewer).complete
    assert not game.undo("b1")
    game.accept("a1", game.seq)
    assert (game.result, pebbles(game, viewer)) == (None, {"a": CUP})
    game.act("a1", Hide(CUP + 1))
    assert (pebbles(game, viewer), pebbles(game, "a1")) == ({"a": CUP}, {"a": CUP + 1})
    assert str(CUP + 1) not in str(files_of(game.archive(viewer)))
    assert not game.audit(viewer).complete


def test_one_seats_concession_opens_nothing_while_its_side_plays_on():
    game = hidden()
    game.act("a2", {"type": "concede"})
    assert pebbles(game, "b1") == {}
