"""A write that changes nothing takes no room, and nobody can use up the room of others."""

import pytest

from tests.support.client import HostedGame, refused, succeeded
from tests.support.duel import CONCEDE, MUSTER, STRIKE
from tests.support.local_tournament import LocalTournament
from tests.support.tournament import HostedTournament
from warband_core.log import log
from warband_core.tournament import actions as a
from warband_core.tournament.commands import admission
from warband_core.tournament.setup import MOST_PLAYERS

TABLE = "/rounds/1/tables/1"
WHY = {"reason": "A measurement."}
LIST = b'{"loadout": "reaver"}'


@pytest.fixture
def event(server):
    """Everybody has checked in, and p1 faces p2."""
    terms = {"rules": ["warband"], "hosted": False, "lists": True, "check_in": True}
    event = HostedTournament.create(server, 2, **terms)
    for player in ("p1", "p2"):
        event.do(f"/players/{player}/check-in")
    event.pair([["p1", "p2"]])
    return event


REPEATS = {
    "check-in": lambda e: e.post("/players/p1/check-in", "p1", {"present": False}),
    "pin": lambda e: e.post("/players/p1/pin", "organiser", {"table": 3}),
    "details": lambda e: e.request("PUT", "/players/p1", "organiser", json={"name": "Ann"}),
    "list": lambda e: e.put_list("p1", LIST),
    "settings": lambda e: e.post("/settings", "organiser", {"rounds": 5}),
    "report": lambda e: e.put_result(1, 1, "p1", "p1"),
    "dispute": lambda e: e.post(f"{TABLE}/disputes", "p1", WHY),
    "clock": lambda e: e.post("/rounds/1/clock", "organiser", {"do": "reset", "minutes": 5}),
}


@pytest.mark.parametrize("write", REPEATS)
def test_the_same_write_again_gets_the_same_answer_and_no_entry(event, write):
    size = len(event.lines())
    first, again = REPEATS[write](event), REPEATS[write](event)
    assert (again.status_code, again.json()) == (first.status_code, succeeded(first))
    assert len(event.lines()) == size + 1


def test_repeated_results_drafts_and_cuts_answer_as_they_would_have(event):
    event.result(1, 1, "p1", "p1")
    differing = event.result(1, 1, "p2", "p2")
    assert event.result(1, 1, "p1", "p1") == differing
    assert differing["status"] == "disputed"
    final = event.result(1, 1, "p1", **WHY)
    assert event.result(1, 1, "p1") == final | {"after": None}
    assert event.do("/lists/open")["seq"] == final["seq"]
    assert event.pair([["p2", "p1"]], draft=True) == event.pair([["p2", "p1"]], draft=True)
    assert event.do("/cut", size=2) == event.do("/cut", size=2)


def test_new_words_in_a_dispute_are_kept(event):
    first = event.do(f"{TABLE}/disputes", "p1", **WHY)["seq"]
    assert event.do(f"{TABLE}/disputes", "p2", **WHY)["seq"] == first + 1
    assert event.do(f"{TABLE}/disputes", "p2", reason="A die.")["seq"] == first + 2


def test_staff_cannot_confirm_a_guess_at_a_sealed_list(event):
    handed_in = succeeded(event.put_list("p1", LIST))["seq"]
    assert succeeded(event.put_list("p1", LIST, "organiser"))["seq"] == handed_in + 1


def test_a_late_retry_of_a_write_that_changed_nothing_still_changes_nothing(event):
    path = "/players/p1/check-in"
    first = succeeded(event.post(path, "p1", {}, key="k"))
    event.do(path, present=False)
    assert succeeded(event.post(path, "p1", {}, key="k")) == first
    assert not event.players()["p1"]["checked_in"]
    refused(event.post(path, "p1", {"present": False}, key="k"), 422, "idempotency-key-reused")


def test_a_request_made_again_in_a_game_is_the_open_one(game):
    game.act("a1", STRIKE)
    undo = succeeded(game.post("/undo", "b1", {"to": 4}))
    ending = succeeded(game.post("/rulings", "b1", WHY))
    assert succeeded(game.post("/undo", "b1", {"to": 4})) == undo
    assert succeeded(game.post("/rulings", "b1", WHY)) == ending
    assert game.view()["seq"] == ending["seq"]
    succeeded(game.post(f"/undo/{undo['seq']}/accept", "a1", {}))
    ruling = WHY | {"result": {"winner": "a"}}
    ruled = succeeded(game.post("/rulings", "judge", ruling))
    assert succeeded(game.post("/rulings", "judge", ruling)) == ruled


def test_a_seat_cannot_use_up_the_other_seats_room(server, monkeypatch):
    monkeypatch.setattr(log, "MOST_ENTRIES", 8)
    game = HostedGame.create(server)
    for number in range(4):
        succeeded(game.post("/rulings", "a1", {"reason": f"Draw {number}?"}))
    refused(game.post("/rulings", "a1", WHY), 413, "share-used")
    game.act("b1", MUSTER)
    game.act("judge", MUSTER, **{"for": "a1"}, **WHY)


def test_players_and_guests_cannot_use_up_the_room_of_others(server, monkeypatch):
    for limit, lowered in {"OWN_ENTRIES": 2, "MOST_COMMON_EACH": 3, "COMMON_ENTRIES": 4}.items():
        monkeypatch.setattr(admission, limit, lowered)
    monkeypatch.setattr(admission, "GUESTS_SHARE", 1)
    event = HostedTournament.create(server, 2, check_in=True, registration=True)
    event.enter("Cy", by=None)
    refused(event.post("/players", None, {"name": "Di"}), 413, "share-used")
    for player, share in (("p1", 5), ("p2", 3), ("p3", 2)):
        path = f"/players/{player}/check-in"
        for number in range(share):
            event.do(path, player, present=number % 2 == 0)
        refused(event.post(path, player, {"present": share % 2 == 0}), 413, "share-used")
        event.do(path, present=share % 2 == 0)


def test_all_shares_together_leave_staff_room_to_begin_the_largest_event():
    players = MOST_PLAYERS * admission.OWN_ENTRIES + admission.COMMON_ENTRIES
    assert players + admission.GUESTS_SHARE + MOST_PLAYERS < log.MOST_ENTRIES


def test_a_disqualified_player_only_watches_until_that_is_lifted(server):
    event = HostedTournament.create(server, 2, rules=["warband"])
    game = event.game(event.pair([["p1", "p2"]])["tables"][0])
    event.do("/players/p1/disqualify", **WHY)
    for response in (
        game.post("/actions", "a1", {"action": MUSTER}),
        game.post("/checks", "a1", {"action": MUSTER}),
        game.post("/rulings", "a1", WHY),
        event.post(f"{TABLE}/disputes", "p1", WHY),
        event.put_result(1, 1, "p1", "p1"),
    ):
        refused(response, 403, "disqualified")
    assert game.offers("a1") == []
    game.act("b1", MUSTER)
    event.do("/players/p1/return", **WHY)
    game.act("a1", CONCEDE)


@pytest.mark.parametrize("write", ["check-in", "pin", "list", "clock"])
def test_a_finished_event_prepares_no_more_play(event, write):
    event.result(1, 1, "p1")
    event.do("/finish")
    refused(REPEATS[write](event), 409, "finished")


def test_an_old_log_that_kept_none_of_these_rules_verifies(monkeypatch):
    event = LocalTournament(2, check_in=True)
    with monkeypatch.context() as release:
        for rule in ("check_still_open", "changes_nothing"):
            release.setattr(admission, rule, lambda *_: False)
        for player in ("p1", "p1", "p2"):
            event.do(a.CheckIn(player, True), player)
        event.play_round()
        event.do(a.SetStatus("p2", "disqualified"), reason="Loaded dice")
        event.do(a.Finish(True))
        event.do(a.CheckIn("p2", True), "p2")
    assert event.seq == 10
    assert event.audit().complete
