"""Secrets for one seat, and from everybody."""

import json
from random import Random

import pytest

from tests.support import pockets
from tests.support.dice import files_of
from tests.support.forgery import Forgery, as_line, local_key
from tests.support.pockets import NUMBERS, Fumbled, Pick, Pockets, Show, Slip, Slipped
from warband_core import Bot, Illegal, LocalGame, Manifest, Secret, WarbandError, hookimpl
from warband_core.game.actions import Request
from warband_core.game.bots import next_request
from warband_core.game.referee.entries import draft_entry
from warband_core.game.start import NewGame, start_game
from warband_core.local import seeded_notary
from warband_core.log.archive import read_archive
from warband_core.rules.loading.catalogue import Catalogue
from warband_core.verify import verify
from warband_service.simulation.playout import play_out

ONE, OTHER = NUMBERS
RULES, SIDES = ["warband", "pockets"], [["Ann", "Al"], ["Bo", "Bea"]]
VIEWERS = ["a1", "a2", "b1", "b2", "judge", None]
CONCEDE = {"type": "concede"}


def slipped(into, number=ONE):
    game = LocalGame(RULES, SIDES, plugins=[pockets])
    game.act("a1", Slip(into, number))
    return game


def held(game, viewer):
    return game.view(viewer).state(Pockets).held


def sealed_to(game, viewer=None):
    openings = map(json.loads, files_of(game.archive(viewer))["openings.jsonl"].splitlines())
    return {each["slot"]: each["to"] for each in openings if each["seq"] == 1}


def ended(game):
    game.act("b1", CONCEDE)
    game.act("b2", CONCEDE)
    return game


@pytest.mark.parametrize(
    ("into", "see_it", "see_the_action", "action_to"),
    [
        ("a1", {"a1"}, {"a1"}, "a1"),
        ("a2", {"a2"}, {"a1"}, "a1"),
        ("b2", {"b2"}, {"a1"}, "a1"),
        ("nobody", set(), {"a1"}, "a1"),
        ("a", {"a1", "a2"}, {"a1", "a2"}, "a"),
        ("b", {"b1", "b2"}, {"a1", "a2"}, "a"),
    ],
)
def test_who_sees_a_secret_and_its_action_until_the_result(into, see_it, see_the_action, action_to):
    game, twin = slipped(into), slipped(into, OTHER)
    assert {v for v in VIEWERS if held(game, v)} == see_it
    assert {v for v in VIEWERS if "events/1" in sealed_to(game, v)} == see_it
    assert {v for v in VIEWERS if "action" in sealed_to(game, v)} == see_the_action
    assert {v for v in VIEWERS if game.audit(v).complete} == see_it & see_the_action
    assert all(game.audit(viewer).ok for viewer in VIEWERS)
    for tell in (LocalGame.story, LocalGame.scenes):
        assert {v for v in VIEWERS if tell(game, v) != tell(twin, v)} == see_it
    assert sealed_to(ended(game)) == {"action": action_to, "events/1": into}
    assert held(game, None) == {into: ONE}
    assert game.audit().complete


def test_an_action_answers_with_only_what_its_seat_sees():
    game = slipped("a1")
    assert game.act("a2", Slip("nobody", 1)) == game.act("a2", Slip("a1", 1)) == [Fumbled("a2")]
    assert game.act("a2", Slip("a2", 1)) == [Fumbled("a2"), Slipped("a2", 1)]


def test_offers_and_refusals_are_made_from_the_seats_own_view():
    game = slipped("a2")
    game.act("a2", Slip("a1", OTHER))
    shows = {s: [o.action for o in game.offers(s) if type(o.action) is Show] for s in ("a1", "a2")}
    assert shows == {"a1": [Show(OTHER)], "a2": [Show(ONE)]}
    with pytest.raises(Illegal, match=str(ONE)):
        game.act("a2", Show(1))


def test_team_mates_share_one_view_until_one_has_a_secret_of_its_own():
    game = slipped("a")
    sights = lambda: {game._game.sight(seat) for seat in VIEWERS[:4]}  # noqa: E731
    assert len(sights()) == 2
    game.act("a1", Slip("a1", 1))
    assert len(sights()) == 3
    ended(game).undo("judge", 2, reason="A slip")
    assert len(sights()) == 2


def test_a_secret_that_is_taken_back_alone_stays_secret():
    game = slipped("a1")
    assert game.undo("a1")
    assert str(ONE) not in str([files_of(game.archive("a2")), game.story("a2")])


@pytest.mark.parametrize(
    ("into", "action"), [("nobody", Pick("nobody")), ("a2", Pick("a2")), ("a1", Show(ONE))]
)
def test_nobody_undoes_a_look_or_a_showing_alone(into, action):
    game = slipped(into)
    game.act("a1", action)
    assert not game.undo("a1")
    game.accept("b1", game.seq)
    assert json.loads(game._game.log.lines[-1])["events"][0]["crossed"] == ["reveal"]
    assert ended(game).audit().complete


def test_whom_a_secret_goes_to_can_be_a_reveal():
    class Nudge:
        manifest = hookimpl(lambda self: Manifest(name="nudge"))

        @hookimpl
        def react(self, game, events):
            if Fumbled("b1") in events:
                return [Secret("b1" if ONE in held_in(game) else "b2", Slipped("x", 0))]
            return None

    def held_in(game):
        return game.state(Pockets).held.values()

    game = LocalGame([*RULES, "nudge"], SIDES, plugins=[pockets, Nudge()])
    game.act("a1", Slip("a1", ONE))
    game.act("b1", Slip("b1", 1))
    assert not game.undo("b1")


@pytest.mark.parametrize(("into", "forkers"), [("a1", ["a1"]), ("a2", []), ("nobody", [])])
def test_a_fork_needs_every_secret_and_seals_each_as_it_was(into, forkers):
    game = slipped(into)
    for viewer in VIEWERS:
        if viewer in forkers:
            assert held(game.fork(viewer=viewer), "a2") == {}
        else:
            with pytest.raises(WarbandError) as refusal:
                game.fork(viewer=viewer)
            assert refusal.value.code == "holds-secrets"
    fork = ended(game).fork(1)
    assert [v for v in VIEWERS if held(fork, v)] == [into] * (into != "nobody")
    assert sealed_to(ended(fork)) == {"action": "a1", "events/1": into}
    assert fork.audit().complete


def resealed(game, slot, to):
    forgery = Forgery(ended(game).archive(), local_key())
    old = next(o for o in map(json.loads, forgery.openings) if (o["seq"], o["slot"]) == (1, slot))
    forgery.openings.remove(as_line(old))
    forgery.put(1, slot, forgery.seal(1, slot, old["value"], to))
    forgery.openings.sort(key=lambda line: (json.loads(line)["seq"], json.loads(line)["slot"]))
    return forgery


def faults_of(forgery):
    report = verify(read_archive(forgery.signed()), Catalogue.installed().extended([], [pockets]))
    return [fault.code for fault in report.faults]


@pytest.mark.parametrize(
    ("into", "slot", "to", "faults"),
    [
        ("a1", "events/1", "a1", []),
        ("a1", "action", "a", ["bad-sealing"]),
        ("a1", "action", "a2", ["bad-sealing"]),
        ("a", "action", "a1", ["bad-sealing"]),
        ("a1", "events/1", "a3", ["bad-sealing"]),
        ("a1", "events/1", "a2", ["wrong-events"]),
        ("nobody", "events/1", "b1", ["wrong-events"]),
    ],
)
def test_a_host_that_sealed_a_secret_to_others_fails_the_audit(into, slot, to, faults):
    assert faults_of(resealed(slipped(into), slot, to)) == faults


def started(*plugins, rules=RULES, **terms):
    catalogue = Catalogue.installed().extended([], [pockets, *plugins])
    return start_game(NewGame(rules, SIDES, **terms), "local-0", catalogue, seeded_notary(0))


class Dealer:
    """It fills every pocket as the game opens, and has a bot that notes what it can see."""

    def __init__(self):
        self.seen = set()

    @hookimpl
    def manifest(self):
        return Manifest(name="dealer")

    @hookimpl
    def react(self, game, events):
        if "opened" in {event.__struct_config__.tag for event in events}:
            return [Secret(into, Slipped(into, 1)) for into in ("a1", "b", "nobody")]
        return None

    @hookimpl
    def bots(self):
        return [Bot(id="nosy", name="Nosy", choose=self.choose)]

    def choose(self, turn):
        self.seen |= {(turn.seat, into) for into in turn.outlook.view.state(Pockets).held}
        slips = [o.action for o in turn.offers if o.action == Slip(turn.seat, ONE)]
        others = [o.action for o in turn.offers if type(o.action) is not Show]
        return turn.random.choice(slips or others)


@pytest.mark.parametrize("into", ["a1", "nobody"])
def test_an_old_log_takes_only_a_sides_secrets(into):
    game, notary = started(format=1), seeded_notary(0)
    draft_entry(game, Request("a1", Slip("a", ONE)), notary)
    for write in (
        lambda: draft_entry(game, Request("a1", Slip(into, ONE)), notary),
        lambda: started(Dealer(), rules=[*RULES, "dealer"], format=1),
    ):
        with pytest.raises(WarbandError) as refusal:
            write()
        assert refusal.value.code == "old-format"
    forgery = Forgery(ended(slipped(into)).archive(), local_key()).put(0, "action/format", 1)
    assert "too-new-for-format" in faults_of(forgery)


@pytest.mark.parametrize("simulated", [False, True])
def test_each_bot_sees_its_own_seats_view(simulated):
    dealer, seats, random = Dealer(), VIEWERS[:4], Random(0)
    game = started(dealer, rules=[*RULES, "dealer"], bots=dict.fromkeys(seats, "nosy"))
    if simulated:
        play_out(game, random)
    while not simulated and game.seq < 40 and (request := next_request(game, game.seq, random)):
        game.append(draft_entry(game, request, seeded_notary(game.seq)))
    assert dealer.seen == {(seat, seat) for seat in seats} | {("b1", "b"), ("b2", "b")}
