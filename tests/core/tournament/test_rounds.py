import json
from collections import Counter
from datetime import datetime, timedelta
from itertools import combinations, permutations

import pytest

from tests.support.local_tournament import LocalTournament, pairs, refused
from tests.support.messages import mentions
from warband_core.errors import Illegal, Malformed, NotFound, WrongMoment
from warband_core.tournament import actions as a
from warband_core.tournament.commands.rounds import Publish, SeatLatePlayer, Swap
from warband_core.tournament.commands.settings import ChangeSettings
from warband_core.tournament.referee.hard_rules import refusal, rematch_is_certain


def paired(round_):
    return sorted(player for pair in pairs(round_) for player in pair if player)


def test_a_draft_is_inspected_swapped_and_published():
    event = LocalTournament(3, rules=["warband"])
    event.pair([("p1", "p2"), ("p3", None)], draft=True)
    assert (event.games, event.points()["p3"]) == ({}, 0)
    with refused(NotFound, "no-such-round"):
        event.result(1, 1, "p1")
    event.do(Swap(1, "p2", "p3"))
    assert event.state.rounds == ()
    event.do(Publish(1))
    assert pairs(event.state.round(1)) == [("p1", "p3"), ("p2", None)]
    assert event.game(1, 1).result is None
    with refused(WrongMoment, "no-draft"):
        event.do(Publish(1))


def test_a_draft_that_a_drop_has_overtaken_is_not_published():
    event = LocalTournament(4)
    event.pair(draft=True)
    event.do(a.SetStatus("p2", "dropped"), "p2")
    with refused(Illegal, "cannot-pair", "plays-once") as raised:
        event.do(Publish(1))
    assert mentions(raised.value, "p2")
    event.do(a.WithdrawRound(1))
    assert paired(event.pair()) == ["p1", "p3", "p4"]


def test_a_draft_that_an_amendment_has_overtaken_is_not_called_impossible():
    event = LocalTournament(3)
    event.play_round([("p1", "p2"), ("p3", None)])
    event.pair(draft=True)
    event.result(1, 1, "p2", reason="Slip misread.")
    with refused(Illegal, "cannot-pair", "lowest-bye") as raised:
        event.do(Publish(2))
    [broken] = event.do(Publish(2, override=True), reason="It is printed.").events
    assert raised.value.detail == refusal(broken, unavoidable=False).detail


@pytest.mark.parametrize(
    ("pairings", "rule"),
    [
        ([("p1", "p2"), ("p3", "p5"), ("p4", None)], "no-rematch"),
        ([("p1", "p3"), ("p2", "p4"), ("p5", None)], "no-second-bye"),
        ([("p5", "p3"), ("p2", "p4"), ("p1", None)], "lowest-bye"),
        ([("p1", "p3"), ("p5", None), ("p2", None), ("p4", None)], "one-bye"),
    ],
)
def test_a_broken_hard_rule_needs_an_override_with_a_reason(pairings, rule):
    event = LocalTournament(5)
    event.play_round([("p1", "p2"), ("p3", "p4"), ("p5", None)])
    with refused(Illegal, "cannot-pair", rule):
        event.pair(pairings)
    with refused(Malformed, "reason-required"):
        event.pair(pairings, override=True)
    assert event.pair(pairings, draft=True).broken.rules == (rule,)
    event.do(Publish(2, override=True), reason="They share a car.")
    assert mentions(event.told(), rule, "They share a car.")


@pytest.mark.parametrize(
    "pairings",
    [
        [("p1", "p2")],
        [("p1", "p2"), ("p3", "p1")],
        [("p1", "p2"), ("p3", "p3")],
        [("p1", "p2"), ("p3", "p9")],
        [],
    ],
)
def test_no_override_lets_anybody_play_twice_or_not_at_all(pairings):
    with refused(Illegal, "cannot-pair", "plays-once"):
        LocalTournament(3).pair(pairings, override=True, reason="Why not?")


def test_an_impossible_round_says_so_and_names_its_rule_and_the_way_out():
    event = LocalTournament(2)
    event.play_round([("p1", "p2")])
    assert rematch_is_certain(event.state)
    with refused(Illegal, "cannot-pair", "no-rematch") as raised:
        event.pair()
    assert mentions(raised.value, "p2", "p1", "no-rematch", "override")
    again = event.pair(override=True, reason="Best of two.")
    assert pairs(again) == [("p2", "p1")]
    unavoidable, avoidable = (refusal(again.broken, each).detail for each in (True, False))
    assert raised.value.detail == unavoidable != avoidable


@pytest.mark.parametrize("size", [4, 5, 6, 7])
def test_in_a_round_robin_everybody_meets_once(size):
    event = LocalTournament(size, system="round-robin")
    everybody = [*event.state.players, *[None] * (size % 2)]
    met = Counter(frozenset(pair) for _ in everybody[1:] for pair in pairs(event.play_round()))
    assert met == Counter(map(frozenset, combinations(everybody, 2)))


def test_swiss_has_no_avoidable_rematch_or_second_bye_and_stops_at_its_rounds():
    event = LocalTournament(9, rounds=4)
    met = Counter(frozenset(pair) for _ in range(4) for pair in pairs(event.play_round()))
    assert set(met.values()) == {1}
    with refused(WrongMoment, "no-more-rounds"):
        event.pair()
    with refused(WrongMoment, "too-late"):
        event.do(ChangeSettings({"rounds": 3}))
    with refused(Malformed, "malformed"):
        event.do(ChangeSettings({"rounds": -1}))


def test_clubmates_are_apart_in_round_one_and_winners_meet_in_round_two():
    event = LocalTournament()
    for club in ["North", "NORTH", "north", "North"] + ["South"] * 4:
        event.enter("Sam", club=club)
    assert all(min(pair) <= "p4" < max(pair) for pair in pairs(event.play_round(winner=min)))
    assert all((first <= "p4") == (second <= "p4") for first, second in pairs(event.pair()))


def test_nobody_repeats_a_table_if_that_can_be_avoided():
    event, used = LocalTournament(12), set()
    for _ in range(4):
        round_ = event.play_round()

        def is_fresh(numbers, round_=round_, used=used):
            seats = zip(numbers, pairs(round_), strict=True)
            return used.isdisjoint((n, player) for n, pair in seats for player in pair)

        assert is_fresh(range(1, 7)) == any(map(is_fresh, permutations(range(1, 7))))
        used |= {(n, player) for n, table in round_.tables.items() for player in table.players}


@pytest.mark.parametrize("pin", [2, 40])
def test_a_pinned_player_keeps_their_table_in_every_round_and_through_a_swap(pin):
    event = LocalTournament(8)
    event.do(a.PinTable("p5", pin))
    with refused(WrongMoment, "pinned"):
        event.do(a.PinTable("p6", pin))
    for _ in range(2):
        assert "p5" in event.play_round().table(pin).players
    other = next(pair[0] for pair in pairs(event.pair(draft=True)) if "p5" not in pair)
    event.do(Swap(3, "p5", other))
    assert "p5" in event.state.draft.table(pin).players
    assert paired(event.state.draft) == sorted(event.state.players)


def test_a_late_entrant_takes_the_byes_seat_and_no_other_table_moves():
    event = LocalTournament(3, rules=["warband"])
    first = event.pair([("p1", "p2"), ("p3", None)]).table(1)
    late = event.enter("Di")
    with refused(WrongMoment, "seat-taken"):
        event.do(SeatLatePlayer(1, 1, late))
    with refused(Illegal, "cannot-pair", "plays-once"):
        event.do(SeatLatePlayer(1, 2, "p1"))
    event.do(SeatLatePlayer(1, 2, late))
    assert (event.table(1, 1), event.points()["p3"]) == (first, 0)
    event.game(1, 2).concede("p3")
    assert event.points()[late] == 3
    assert event.audit().ok


def test_leaving_and_returning_earns_nothing():
    event = LocalTournament(5)
    event.play_round([("p1", "p2"), ("p3", "p4"), ("p5", None)])
    event.do(a.SetStatus("p5", "dropped"), "p5")
    assert "p5" not in paired(event.play_round())
    event.do(a.SetStatus("p5", "active"))
    entrant = event.standings()["p5"].entrant
    assert (entrant.points, len(entrant.meetings)) == (3, 1)
    third = event.pair()
    assert "p5" in paired(third)
    assert ("p5", None) not in pairs(third)


def test_a_round_paired_by_mistake_is_withdrawn_and_stays_in_the_log():
    event = LocalTournament(2, rules=["warband"])
    mistake, game = event.pair(), event.game(1, 1)
    with refused(Malformed, "reason-required"):
        event.do(a.WithdrawRound(1))
    event.do(a.WithdrawRound(1), reason="Wrong scenario.")
    assert event.state.withdrawn == (mistake,)
    assert event.play_round().number == 1
    with refused(WrongMoment, "withdrawn"):
        game.concede("a1")
    event.play_round(override=True, reason="Best of two.")
    with refused(WrongMoment, "not-latest"):
        event.do(a.WithdrawRound(1), reason="Too.")
    assert event.audit().ok


def test_each_round_has_its_own_scenario():
    def scenario(name):
        return {"first-blood": {"scenario": name}}

    event = LocalTournament(4, rules=["first-blood"], options=scenario("the-ford"))
    with refused(Illegal, "unplayable", "F2"):
        event.pair(options=scenario("picnic"))
    event.play_round(options=scenario("blood-feud"))
    event.pair()
    played = [event.game(number, 1).game.setup.options["first-blood"] for number in (1, 2)]
    assert [json.loads(bytes(each))["scenario"] for each in played] == ["blood-feud", "the-ford"]


def test_the_clock_is_paused_and_extended_and_runs_out_with_no_result():
    event = LocalTournament(2)
    event.pair()

    def left(entry, seconds_later):
        now = datetime.fromisoformat(entry.at) + timedelta(seconds=seconds_later)
        return event.state.round(1).clock.left_at(now.isoformat())

    started = event.do(a.SetClock(1, "start", 50))
    assert (left(started, 100), left(started, 3001)) == (2900, -1)
    assert event.table(1, 1).awaits_result
    with refused(WrongMoment, "no-change"):
        event.do(a.SetClock(1, "start"))
    paused = event.do(a.SetClock(1, "pause"))
    run = datetime.fromisoformat(paused.at) - datetime.fromisoformat(started.at)
    event.do(a.SetClock(1, "extend", 5))
    event.do(a.SetClock(1, "extend", 2, table=1))
    assert left(paused, 9999) == 3000 - run.total_seconds() + 300
    assert event.table(1, 1).extra_seconds == 120
