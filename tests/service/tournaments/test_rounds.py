from collections import Counter
from itertools import combinations, permutations

import pytest

from tests.support.client import refused, succeeded
from tests.support.duel import at_once
from tests.support.server import Server
from tests.support.tournament import HostedTournament


def pairs(round_):
    return [table["players"] for table in round_["tables"]]


def paired(round_):
    return sorted(player for pair in pairs(round_) for player in pair if player)


def test_a_draft_is_inspected_swapped_and_published(server):
    event = HostedTournament.create(server, 3, rules=["warband"])
    draft = event.pair([["p1", "p2"], ["p3", None]], draft=True)
    assert "game" not in draft["tables"][0]
    assert event.standings()["p3"]["points"] == 0
    refused(event.put_result(1, 1, "p1"), 404)
    event.do("/rounds/1/swap", players=["p2", "p3"])
    assert event.round(1)["draft"]
    published = event.do("/rounds/1/publish")
    assert pairs(published) == pairs(event.round(1)) == [["p1", "p3"], ["p2", None]]
    assert event.game(published["tables"][0]).view()["result"] is None
    refused(event.post("/rounds/1/publish", "organiser"), 409, "no-draft")


def test_a_draft_that_a_drop_has_overtaken_is_not_published(server):
    event = HostedTournament.create(server, ["Ann", "Bo", "Cy", "Di"])
    event.pair(draft=True)
    event.do("/players/p2/drop", "p2")
    assert "Bo" in refused(event.post("/rounds/1/publish", "organiser"), 422)["detail"]
    succeeded(event.delete("/rounds/1"))
    assert paired(event.pair()) == ["p1", "p3", "p4"]


def test_a_draft_that_an_amendment_has_overtaken_is_not_called_impossible(server):
    event = HostedTournament.create(server, 3)
    event.play_round([["p1", "p2"], ["p3", None]])
    event.pair(draft=True)
    event.result(1, 1, "p2", reason="Slip misread.")
    problem = refused(event.post("/rounds/2/publish", "organiser"), 422)
    assert problem["rule"] == "lowest-bye"
    assert "No pairing" not in problem["detail"]


@pytest.mark.parametrize(
    ("pairings", "rule"),
    [
        ([["p1", "p2"], ["p3", "p5"], ["p4", None]], "no-rematch"),
        ([["p1", "p3"], ["p2", "p4"], ["p5", None]], "no-second-bye"),
        ([["p5", "p3"], ["p2", "p4"], ["p1", None]], "lowest-bye"),
        ([["p1", "p3"], ["p5", None], ["p2", None], ["p4", None]], "one-bye"),
    ],
)
def test_a_broken_hard_rule_needs_an_override_with_a_reason(server, pairings, rule):
    event = HostedTournament.create(server, 5)
    event.play_round([["p1", "p2"], ["p3", "p4"], ["p5", None]])
    body = {"pairings": pairings}
    assert refused(event.post("/rounds", "organiser", body), 422)["rule"] == rule
    refused(event.post("/rounds", "organiser", body | {"override": True}), 400, "reason-required")
    assert event.pair(pairings, draft=True)["breaks"]
    event.do("/rounds/2/publish", override=True, reason="They share a car.")
    told = event.entries()[-1]["text"]
    assert rule in told
    assert "They share a car." in told


@pytest.mark.parametrize(
    "pairings",
    [
        [["p1", "p2"]],
        [["p1", "p2"], ["p3", "p1"]],
        [["p1", "p2"], ["p3", "p3"]],
        [["p1", "p2"], ["p3", "p9"]],
        [],
    ],
)
def test_no_override_lets_anybody_play_twice_or_not_at_all(server, pairings):
    event = HostedTournament.create(server, 3)
    body = {"pairings": pairings, "override": True, "reason": "Why not?"}
    assert refused(event.post("/rounds", "organiser", body), 422)["rule"] == "plays-once"


def test_an_impossible_round_names_its_rule_and_appends_nothing(server):
    event = HostedTournament.create(server, ["Ann", "Bo"], rules=["warband"])
    event.play_round([["p1", "p2"]])
    lines, logs = event.lines(), server.sql("select count(*) from logs")
    detail = refused(event.post("/rounds", "organiser"), 422, "cannot-pair")["detail"]
    for part in ("No pairing", "no-rematch", "Ann", "Bo", "override"):
        assert part in detail
    assert (event.lines(), server.sql("select count(*) from logs")) == (lines, logs)
    assert pairs(event.pair(override=True, reason="Best of two.")) == [["p2", "p1"]]


def test_two_requests_at_once_make_one_round(server):
    event = HostedTournament.create(server, 6, rules=["warband"])
    answers = at_once([lambda: event.post("/rounds", "organiser")] * 4)
    assert sorted(answer.status_code for answer in answers) == [201, 409, 409, 409]
    assert event.view()["round"] == 1


@pytest.mark.parametrize("size", [4, 5, 6, 7])
def test_in_a_round_robin_everybody_meets_once(server, size):
    event = HostedTournament.create(server, size, system="round-robin")
    rounds = [event.play_round() for _ in range(event.view()["suggested_rounds"])]
    met = Counter(frozenset(pair) for each in rounds for pair in pairs(each))
    everybody = [*event.players(), *[None] * (size % 2)]
    assert met == Counter(map(frozenset, combinations(everybody, 2)))


def test_swiss_has_no_avoidable_rematch_or_second_bye_and_stops_at_its_rounds(server):
    event = HostedTournament.create(server, 9, rounds=4)
    met = Counter(frozenset(pair) for _ in range(4) for pair in pairs(event.play_round()))
    assert set(met.values()) == {1}
    refused(event.post("/rounds", "organiser"), 409, "no-more-rounds")
    refused(event.post("/settings", "organiser", {"rounds": 3}), 409)
    refused(event.post("/settings", "organiser", {"rounds": -1}), 400)


def test_clubmates_are_apart_in_round_one_and_winners_meet_in_round_two(server):
    event = HostedTournament.create(server)
    for club in ["North", "NORTH", "north", "North"] + ["South"] * 4:
        event.enter("Sam", club=club)
    first = event.play_round(winner=min)
    assert all(min(pair) <= "p4" < max(pair) for pair in pairs(first))
    assert all((first <= "p4") == (second <= "p4") for first, second in pairs(event.pair()))


def test_nobody_repeats_a_table_if_that_can_be_avoided(server):
    event, used = HostedTournament.create(server, 12), set()
    for _ in range(4):
        round_ = event.play_round()

        def is_fresh(numbers, round_=round_, used=used):
            seats = zip(numbers, pairs(round_), strict=True)
            return used.isdisjoint((n, player) for n, pair in seats for player in pair)

        assert is_fresh(range(1, 7)) == any(map(is_fresh, permutations(range(1, 7))))
        used |= {(table["table"], p) for table in round_["tables"] for p in table["players"]}


@pytest.mark.parametrize("pin", [2, 40])
def test_a_pinned_player_keeps_their_table_in_every_round_and_through_a_swap(server, pin):
    event = HostedTournament.create(server, 8)
    event.do("/players/p5/pin", table=pin)
    refused(event.post("/players/p6/pin", "organiser", {"table": pin}), 409, "pinned")
    for number in (1, 2):
        event.play_round()
        assert "p5" in event.table(number, pin)["players"]
    other = next(pair[0] for pair in pairs(event.pair(draft=True)) if "p5" not in pair)
    swapped = event.do("/rounds/3/swap", players=["p5", other])
    assert "p5" in event.table(3, pin)["players"]
    assert paired(swapped) == sorted(event.players())


def test_a_late_entrant_takes_the_byes_seat_and_no_other_table_moves(server):
    event = HostedTournament.create(server, 3, rules=["warband"])
    first, _ = event.pair([["p1", "p2"], ["p3", None]])["tables"]
    late = event.enter("Di")
    refused(event.post("/rounds/1/tables/1/seat", "organiser", {"player": late}), 409)
    refused(event.post("/rounds/1/tables/2/seat", "organiser", {"player": "p1"}), 422)
    event.do("/rounds/1/tables/2/seat", player=late)
    assert event.table(1, 1) == first
    assert event.standings()["p3"]["points"] == 0
    event.game(event.table(1, 2)).act("p3", {"type": "concede"})
    assert event.standings()[late]["points"] == 3
    assert succeeded(event.get("/audit"))["ok"]


def test_leaving_and_returning_earns_nothing(server):
    event = HostedTournament.create(server, 5)
    event.play_round([["p1", "p2"], ["p3", "p4"], ["p5", None]])
    event.do("/players/p5/drop", "p5")
    assert "p5" not in paired(event.play_round())
    event.do("/players/p5/return")
    row = event.standings()["p5"]
    assert (row["points"], len(row["rounds"])) == (3, 1)
    third = event.pair()
    assert "p5" in paired(third)
    assert ["p5", None] not in pairs(third)


def test_a_round_paired_by_mistake_is_withdrawn_and_stays_in_the_log(server):
    event = HostedTournament.create(server, 2, rules=["warband"])
    game = event.game(event.pair()["tables"][0])
    refused(event.delete("/rounds/1"), 400, "reason-required")
    lines = event.lines()
    succeeded(event.delete("/rounds/1", reason="Wrong scenario."))
    assert event.lines()[:-1] == lines
    assert event.play_round()["round"] == 1
    refused(game.post("/actions", "a1", {"action": {"type": "concede"}}), 409, "withdrawn")
    event.play_round(override=True, reason="Best of two.")
    refused(event.delete("/rounds/1", reason="Too."), 409, "not-latest")
    assert succeeded(event.get("/audit"))["ok"]


def test_each_round_has_its_own_scenario(server):
    terms = {"rules": ["first-blood"], "options": {"first-blood": {"scenario": "the-ford"}}}
    event = HostedTournament.create(server, 4, **terms)
    unknown = {"options": {"first-blood": {"scenario": "picnic"}}}
    assert event.post("/rounds", "organiser", unknown).status_code in (400, 422)
    rounds = [event.play_round(options={"first-blood": {"scenario": "blood-feud"}}), event.pair()]
    opened = [event.game(each["tables"][0]).entries()[0]["action"] for each in rounds]
    scenarios = [action["options"]["first-blood"]["scenario"] for action in opened]
    assert scenarios == ["blood-feud", "the-ford"]


def test_after_a_late_entry_a_drop_and_a_restart_each_active_player_is_paired_once(tmp_path):
    with Server(tmp_path) as server:
        event = HostedTournament.create(server, 6)
        event.play_round()
        event.enter("Late")
        event.do("/players/p2/drop")
        standings = event.standings()
        server.kill_and_restart()
        assert event.standings() == standings
        assert paired(event.pair()) == ["p1", "p3", "p4", "p5", "p6", "p7"]


def test_the_clock_runs_through_a_restart_and_invents_no_result(tmp_path):
    with Server(tmp_path) as server:
        running, paused, over = (HostedTournament.create(server, 2) for _ in range(3))
        for event, minutes in ((running, 50), (paused, 50), (over, 0.001)):
            event.pair()
            event.do("/rounds/1/clock", do="start", minutes=minutes)
        paused.do("/rounds/1/clock", do="pause")
        before, held = (event.round(1)["clock"]["seconds_left"] for event in (running, paused))
        paused.do("/rounds/1/clock", do="extend", minutes=5)
        paused.do("/rounds/1/clock", do="extend", minutes=2, table=1)
        server.kill_and_restart()

        assert 2800 < running.round(1)["clock"]["seconds_left"] < before
        assert paused.round(1)["clock"] == {"running": False, "seconds_left": held + 300}
        assert paused.table(1, 1)["extra_seconds"] == 120
        assert over.round(1)["clock"]["seconds_left"] < 0
        assert over.table(1, 1)["status"] == "playing"
        refused(running.post("/rounds/1/clock", "organiser", {"do": "start"}), 409)
