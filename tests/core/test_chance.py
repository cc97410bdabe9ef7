"""Dice that one side throws, and decks that have no order."""

from collections import Counter
from random import Random

import pytest

from tests.support.forgery import Forgery, local_key
from tests.support.gambit import ROLL, Want, Wishes, dealt, want, wishing
from warband_core import (
    Dealt,
    Drawn,
    DrawWanted,
    Illegal,
    Malformed,
    PluginFailed,
    Result,
    RollCancelled,
    RollWanted,
    Shuffled,
    Thrown,
    ThrowWanted,
    WarbandError,
)
from warband_core.game.actions import Request
from warband_core.game.bots import choice_of
from warband_core.game.referee.entries import draft_entry, draft_restore
from warband_core.game.referee.position import Position
from warband_core.game.start import NewGame, start_game
from warband_core.game.story import Story
from warband_core.local import seeded_notary
from warband_core.log.archive import read_archive
from warband_core.rules.loading.catalogue import Catalogue
from warband_core.verify import verify

DECK = Shuffled("d", tuple("ABCDEFGHIJ"))
D20 = ThrowWanted("luck", "a", size=20)


def only(kind, events):
    (event,) = (each for each in events if isinstance(each, kind))
    return event


def ended(game):
    game.rule("Time", Result(None, "ruling", {"a": 0, "b": 0}))
    return game


def faults(archive, catalogue=None):
    catalogue = catalogue or Catalogue.installed().extended([], [Wishes()])
    return [(fault.code, fault.first) for fault in verify(read_archive(archive), catalogue).faults]


def test_a_throw_costs_nobody_a_tap_and_is_checked_at_once():
    game = wishing()
    waiting = game.waiting_for
    thrown = only(Thrown, want(game, ThrowWanted("luck", "b", size=20, dice=1000)))
    assert (thrown.side, set(thrown.faces)) == ("b", set(range(1, 21)))
    assert max(Counter(thrown.faces).values()) < 80
    assert game.waiting_for == waiting
    assert game.audit().complete


def test_draws_in_one_entry_share_no_card_and_stop_when_the_deck_is_empty():
    game = wishing()
    events = want(game, DECK, *[DrawWanted("d", "a1", 4)] * 4)
    assert [event.count for event in events if isinstance(event, Dealt)] == [4, 4, 2, 0]
    cards = [card for event in events if isinstance(event, Drawn) for card in event.cards]
    assert sorted(cards) == [*DECK.cards] != cards
    want(game, Shuffled("d", ("A", "A")))
    assert (game.view().cards_left("d"), game.view().cards_left("other")) == (2, 0)
    assert only(Drawn, want(game, DrawWanted("d", "a", 2))).cards == ("A", "A")
    assert ended(game).audit().complete


def test_the_order_in_which_cards_go_in_means_nothing():
    decks = DECK, Shuffled("d", DECK.cards[::-1])
    one, other = (only(Drawn, want(wishing(), deck, DrawWanted("d", "a1", 5))) for deck in decks)
    assert one == other


@pytest.mark.parametrize(
    ("to", "seers"),
    [("a2", ["a2"]), ("b", ["b1", "b2"]), ("nobody", []), ("everybody", None)],
)
def test_a_draw_is_seen_by_whom_it_is_to_and_its_share_by_nobody(to, seers):
    game, viewers = wishing(), ["a1", "a2", "b1", "b2", "judge", None]
    want(game, DECK, D20, DrawWanted("d", to))

    def holding(text):
        files = {viewer: Forgery(game.archive(viewer), None).files for viewer in viewers}
        return [viewer for viewer in viewers if text in b"".join(files[viewer].values())]

    assert holding(b'"type":"drawn"') == (viewers if seers is None else seers)
    assert holding(b'"share"') == []
    report = game.audit("a2")
    assert (report.ok, report.complete) == (True, False)
    before = set(report.not_proved)
    assert any("drawn" in sentence for sentence in before - set(ended(game).audit().not_proved))
    assert holding(b'"share"') == viewers


def test_a_share_that_a_roll_has_published_is_never_used_for_a_draw():
    game = wishing()
    want(game, DECK, RollWanted("a card"))
    game.act("a1", ROLL)
    assert Dealt not in map(type, game.act("b1", ROLL))
    assert (game.view().roll, game.waiting_for) == (None, ["a1", "a2", "b1", "b2"])
    with pytest.raises(Illegal, match="C3"):
        want(game, D20)
    assert Dealt not in map(type, game.act("b2", ROLL))
    assert Dealt not in map(type, game.act("b1", {"type": "concede"}))
    assert only(Drawn, game.act("a1", ROLL)).cards
    assert ended(game).audit().complete


def test_a_throw_behind_a_cancelled_roll_is_made_at_once():
    game = wishing()
    want(game, RollWanted("first", instead=("wishes.want",)), D20)
    assert only(Thrown, want(game, RollCancelled())).purpose == "luck"
    assert game.audit().complete


def test_physical_dice_wait_for_their_own_side_alone():
    game = wishing()
    want(game, DECK, ThrowWanted("luck", "b", 20, entered=True), D20, DrawWanted("d", "b1"))
    assert game.waiting_for == ["b1", "b2"]
    assert [offer.action.die for offer in game.offers("b1")] == [*range(1, 21)]
    with pytest.raises(Illegal, match="C3"):
        game.act("a1", ROLL | {"die": 20})
    with pytest.raises(Malformed, match="20"):
        game.act("b1", ROLL | {"die": 21})
    events = game.act("b1", ROLL | {"die": 17})
    assert events[1] == Thrown("luck", "b", (17,), entered=True)
    assert [type(event) for event in events[2:5]] == [Thrown, Dealt, Drawn]
    assert ended(game).audit().complete
    assert game.fork().audit().complete


def test_a_bot_does_not_choose_its_physical_dice():
    game = wishing()
    want(game, ThrowWanted("luck", "b", 100, dice=50, entered=True))
    (offer,) = game.offers("b1")
    assert [(each.least, each.most) for each in offer.inputs] == [(1, 100)] * 50
    position = Position.of(game._game, game._game.sight("b1"), game.seq)
    roll = choice_of(None, position, "b1", Random(0))
    assert max(only(Thrown, game.act("b1", roll)).faces) > 50


@pytest.mark.parametrize("wanted", [D20, DrawWanted("d", "a1"), DrawWanted("d", "nobody")])
def test_nobody_takes_chance_back_alone_or_unnoticed(wanted):
    game = wishing()
    want(game, DECK)
    want(game, wanted)
    assert not game.undo("a1")
    game.accept("b1", game.seq)
    assert game.view().cards_left("d") == 10
    assert not game.redo("a1")
    assert [note.flagged for note in game.audit().notes if note.code == "went-back"] == [True]
    assert ended(game).audit().complete


def test_an_undo_a_fork_and_a_restore_each_bring_fresh_chance():
    game, big = wishing(undo="free"), Shuffled("d", tuple(map(str, range(50))))
    want(game, big)

    def hand(game):
        return only(Drawn, want(game, DrawWanted("d", "a1", 5))).cards

    hands = [hand(game.fork()), hand(game)]
    game.undo("a1")
    hands.append(hand(game))
    backup, lost = wishing(), wishing()
    for each in (backup, lost):
        want(each, big)
    backup._game.append(draft_restore(backup._game, "then", backup._notary))
    assert hand(lost) == hands[1]
    assert len({*hands, hand(backup)}) == 4
    assert ended(game).audit().complete
    assert ended(backup).audit().complete


def test_a_fork_inherits_the_hands_but_no_share_and_only_once_they_are_open():
    game = wishing()
    held = only(Drawn, want(game, DECK, D20, DrawWanted("d", "a1", 6))).cards
    with pytest.raises(WarbandError) as refusal:
        game.fork(viewer="a1")
    assert refusal.value.code == "holds-secrets"
    fork = ended(game).fork(at=1)
    assert b"share" not in b"".join(Forgery(fork.archive("a1"), None).files.values())
    rest = only(Drawn, want(fork, DrawWanted("d", "a1", 9))).cards
    assert sorted(held + rest) == [*DECK.cards]
    assert ended(fork).audit().complete
    forged = Forgery(fork.archive(), local_key(1)).put(1, "events/3/faces", [21])
    assert faults(forged.signed()) == [("wrong-dice", 1)]


@pytest.mark.parametrize(
    ("path", "value", "code"),
    [
        ("events/1/faces", [999], "wrong-dice"),
        ("events/1/side", "b", "wrong-dice"),
        ("events/2/nonces/a", "another", "wrong-dice"),
        ("events/2/nonces/b", "never given", "wrong-dice"),
        ("events/2/nonces", {}, "wrong-dice"),
        ("events/2/number", 2, "wrong-dice-share"),
        ("events/3/share", "0" * 64, "wrong-dice-share"),
        ("events/3", {"type": "roll-cancelled"}, "wrong-dice-share"),
        ("events/0", {"type": "roll-cancelled"}, "wrong-dice"),
    ],
)
@pytest.mark.parametrize("catalogue", [None, Catalogue.installed()], ids=["plugin", "no plugin"])
def test_a_host_that_picks_a_face_and_signs_again_fails(path, value, code, catalogue):
    game = wishing()
    want(game, ThrowWanted("luck", "a", size=1000))
    assert faults(game.archive(), catalogue) == []
    forged = Forgery(game.archive(), local_key()).put(1, path, value)
    assert faults(forged.signed(), catalogue) == [(code, 1)]


def test_a_test_can_fix_dice_and_cards_and_a_refusal_uses_none():
    game = wishing().fix(dice=[20, 1, 6], cards=["J", "A"])
    with pytest.raises(Malformed, match="6 faces"):
        want(game, ThrowWanted("luck", "a"))
    events = want(game, DECK, D20, DrawWanted("d", "a1", 3), RollWanted("both"))
    assert (only(Thrown, events).faces, only(Drawn, events).cards[:2]) == ((20,), ("J", "A"))
    game.act("a1", ROLL)
    assert game.act("b1", ROLL)[1].faces == {"a": (1,), "b": (6,)}
    with pytest.raises(Malformed, match="'J'"):
        want(game.fix(cards=["J"]), DrawWanted("d", "a1"))


def test_a_draw_to_somebody_who_is_not_there_is_the_plugins_fault():
    with pytest.raises(PluginFailed, match="wishes"):
        want(wishing(), DECK, DrawWanted("d", "a3"))


@pytest.mark.parametrize("wanted", [D20, DECK, DrawWanted("d", "everybody")])
def test_a_log_of_format_1_takes_none_of_it(wanted):
    catalogue, notary = Catalogue.installed().extended([], [Wishes()]), seeded_notary(0)
    new = NewGame(["warband", "wishes"], [["Ann"], ["Bo"]], format=1)
    with pytest.raises(WarbandError) as refusal:
        draft_entry(
            start_game(new, "old", catalogue, notary), Request("a1", Want((wanted,))), notary
        )
    assert refusal.value.code == "old-format"
    game = wishing()
    want(game, wanted)
    forged = Forgery(game.archive(), local_key()).put(0, "action/format", 1)
    assert ("too-new-for-format", 1) in faults(forged.signed())


def test_a_bot_that_looks_ahead_learns_no_draw_and_no_roll():
    def imagined(game):
        position = Position.of(game._game, game._game.sight("a1"), game.seq)
        play = position.offers("a1")[0].action
        return [repr(position.after("a1", play, Random(seed)).view) for seed in range(10)]

    # Other keys and shares, and another hand for the opponent.
    twins = (dealt(cards=["Jab"] * 3 + [card] * 3, seed=len(card)) for card in ("Gambit", "Lunge"))
    one, other = map(imagined, twins)
    assert one == other
    assert any(view != one[0] for view in one)


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("{a} throws, and wins", "Ann and Cy's team throws, and wins"),
        ("{a} secretly chooses", "Ann and Cy's team secretly chooses"),
        ("{b} throws, as {a1} does", "Bo throws, as Ann does"),
        ("Wait for {a} to roll {a}'s dice", "Wait for Ann and Cy to roll Ann and Cy's dice"),
    ],
)
def test_a_team_that_takes_a_verb_is_singular(text, named):
    new = NewGame(["warband"], [["Ann", "Cy"], ["Bo"]])
    game = start_game(new, "teams", Catalogue.installed(), seeded_notary(0))
    assert Story(game).named(text) == named
