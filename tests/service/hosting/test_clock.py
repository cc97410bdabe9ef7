"""The machine's clock is stepped back an hour: deadlines and rounds go on as if it were not."""

from datetime import UTC, datetime

import pytest

from tests.support.client import refused
from tests.support.duel import CONCEDE
from tests.support.tournament import HostedTournament


def test_the_list_deadline_does_not_reopen(server, machine):
    deadline = datetime.fromtimestamp(machine.wall + 600, UTC).isoformat()
    event = HostedTournament.create(server, 2, rules=["warband"], list_deadline=deadline)
    machine.wait(900)
    machine.wall -= 3600
    assert refused(event.put_list("p1", b'{"loadout": "reaver"}'), 422)["rule"] == "list-deadline"


def test_a_round_neither_gains_time_nor_stands_still(server, machine):
    event = HostedTournament.create(server, 2, round_minutes=60)
    event.pair()
    event.do("/rounds/1/clock", do="start")
    machine.wait(600)
    machine.wall -= 3600
    machine.wait(60)
    assert event.round(1)["clock"]["seconds_left"] == pytest.approx(2940, abs=0.01)
    event.do("/rounds/1/clock", do="pause")
    assert event.round(1)["clock"]["seconds_left"] == pytest.approx(2940, abs=0.01)


def test_a_game_goes_by_its_tournaments_time(server, machine):
    event = HostedTournament.create(server, 2, rules=["warband"])
    game = event.game(event.pair()["tables"][0])
    machine.wait(600)
    event.appoint("Jo")
    machine.wall -= 3600
    machine.wait(1)
    game.act("a1", CONCEDE)
    *_, appointed, recorded = event.entries()
    assert appointed["at"] < game.entries()[-1]["at"] <= recorded["at"]
