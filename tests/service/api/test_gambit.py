"""Gambit over HTTP: private hands, nonces, bots, and a host that cheats."""

import time

import pytest

from tests.service.first_blood.test_secret_routes import masked, read_by
from tests.service.web.seats import page_of
from tests.support.client import HostedGame, refused, succeeded
from tests.support.gambit import GAMBIT, PAIRS, ROLL, dealt, play_on
from tests.support.server import Server
from warband_core.game.referee.entries import draft_entry
from warband_core.game.referee.fixed_chance import FixedChance

CARDS = ["Parry", "Jab", "Slash", "Lunge", "Gambit"]
FOR_ANN = {"for": "a1", "reason": "Her phone is flat"}


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("gambit"), "--plugin", GAMBIT) as running:
        yield running


@pytest.fixture
def cheat(monkeypatch):
    """Has the host put these faces and cards in each entry that it writes."""

    def cheat(dice=(), cards=()):
        def drafted(*arguments):
            return draft_entry(*arguments, FixedChance(dice, cards))

        monkeypatch.setattr("warband_service.hosting.kinds.game.draft_entry", drafted)

    return cheat


def cut(server, sides=PAIRS, **terms):
    game = HostedGame.create(server, ["gambit"], sides, **terms)
    game.act("a1", ROLL | {"nonce": "one"})
    game.act("b1", ROLL | {"nonce": "two"})
    return game


def play(card):
    return {"type": "gambit.play", "card": card}


def first_offer(game, seat):
    return game.offers(seat)[0]["action"]


def seen_by(game, viewer):
    seen = read_by(game, viewer) | {"page": page_of(game, *filter(None, [viewer]))}
    for card in CARDS:
        for more in ({}, FOR_ANN):
            answer = game.post("/checks", viewer, {"action": play(card), **more})
            seen[f"{card} {more}"] = answer.status_code, answer.text
    seen["fork"] = game.post("/forks", viewer).status_code
    return masked(seen, game.id)


def test_twins_that_differ_in_one_hand_look_the_same_to_everybody_else(server, cheat):
    twins = []
    for kept, drawn in ((["Gambit", "Gambit"], "Lunge"), (["Parry", "Slash"], "Parry")):
        cheat(cards=["Jab", *kept, *["Jab", "Slash", "Lunge"] * 3])
        twins.append(game := cut(server))
        for seat, card in (("a1", drawn), ("b1", "Gambit"), ("a2", "Gambit"), ("b2", "Gambit")):
            cheat([11], [card])
            game.act(seat, play("Jab"), nonce="three")
        assert game.view()["waiting_for"] == ["a1"]
    for viewer in ("a2", "b1", "b2", "judge", None):
        assert seen_by(twins[0], viewer) == seen_by(twins[1], viewer), viewer
    one, other = (seen_by(game, "a1") for game in twins)
    assert all(one[path] != other[path] for path in ("", "/offers", "/log", "stream", "page"))


@pytest.mark.parametrize(
    ("fixed", "code"), [({"cards": ["Gambit"] * 6}, "wrong-draw"), ({"dice": [20]}, "wrong-dice")]
)
def test_a_host_that_stacks_the_deck_or_picks_a_face_fails_the_audit(server, cheat, fixed, code):
    if "cards" in fixed:
        cheat(**fixed)
    game = cut(server)
    cheat(fixed.get("dice", ()))
    game.play(until=lambda view: view["seq"] == 13)
    before = succeeded(game.get("/audit", "b1"))
    assert (before["ok"], before["complete"]) == (True, False)
    game.play()
    after = succeeded(game.get("/audit"))
    assert (after["signatures"], [fault["code"] for fault in after["faults"]]) == ("good", [code])


def test_an_attack_takes_the_nonce_of_whoever_sends_it_and_notes_one_without(server):
    game = cut(server, (["Ann"], ["Bo"]))
    refused(game.post("/actions", "a1", {"action": play("Jab"), "nonce": "n" * 129}), 400)
    assert game.post("/checks", "a1", {"action": ROLL, "nonce": "a\nb"}).json()["rule"] == "C3"
    answer = game.act("judge", first_offer(game, "a1"), nonce="the judge's", **FOR_ANN)
    assert "drawn" not in str(answer["events"])
    assert game.view()["waiting_for"] == ["b1"]
    game.act("b1", first_offer(game, "b1"))
    game.act("a1", {"type": "concede"}, nonce="unused")
    events = [event for entry in game.entries() for event in entry["events"]]
    assert [[*e["nonces"].values()] for e in events if e["type"] == "chance-taken"] == [
        ["one", "two"], ["the judge's", ""], ["", ""],
    ]  # fmt: skip
    audit = succeeded(game.get("/audit"))
    assert audit["complete"]
    assert [n["seq"] for n in audit["notes"] if n["code"] == "roll-without-nonce"] == [4]


def test_a_nonce_that_the_host_saw_before_it_committed_counts_for_nothing():
    game = dealt(undo="free")
    game.undo("b1")
    game.act("b1", ROLL)
    assert [note.seq for note in game.audit().notes if note.code == "roll-without-nonce"] == [4]
    game.undo("b1", to=0)
    game.act("a1", ROLL | {"nonce": "fresh"})
    game.act("b1", ROLL)
    assert [note.seq for note in game.audit().notes if note.code == "roll-without-nonce"] == [4]


def test_deals_differ_between_games_and_repeat_under_a_seed():
    stories = [play_on(dealt(seed=seed)).story() for seed in (1, 1, 2)]
    assert stories[0] == stories[1] != stories[2]


@pytest.mark.process
@pytest.mark.parametrize("bot", ["random", "look-ahead"])
def test_bots_play_it_out_and_get_other_cards_in_each_game(server, bot):
    deals = []
    for _ in range(2):
        bots = dict.fromkeys(("a1", "a2", "b1", "b2"), bot)
        game, deadline = HostedGame.create(server, ["gambit"], PAIRS, bots=bots), time.time() + 60
        while not game.view()["result"] and time.time() < deadline:
            time.sleep(0.05)
        assert succeeded(game.get("/audit"))["complete"]
        deals.append([e["cards"] for e in game.entries()[2]["events"] if e["type"] == "drawn"])
    assert deals[0] != deals[1]
