"""With the clock stepped back, a log's times never decrease, and notes still go by entry."""

import json
from datetime import datetime, timedelta
from hashlib import sha256

from tests.support.local_tournament import LocalTournament
from warband_core.game.actions import Ruling
from warband_core.game.referee import entries
from warband_core.game.referee.chance import share_of
from warband_core.log.entry import timestamp
from warband_core.tournament import actions as a
from warband_core.tournament.commands import drafting


def step_back(event, hours=1):
    now = event.notary.now
    earlier = lambda: timestamp(datetime.fromisoformat(now()) - timedelta(hours=hours))  # noqa: E731
    event.notary = event.notary._replace(now=earlier)


def day_with_a_failing_clock():
    event = LocalTournament(2, rules=["warband"])
    event.pair()
    game = event.game(1, 1)
    for step in (
        lambda: game.do("organiser", Ruling(), "First"),
        lambda: game.do("organiser", Ruling(), "Second"),
        lambda: event.result(1, 1, "p1"),
        lambda: game.do("organiser", Ruling(), "Third"),
        lambda: event.do(a.Penalise("p1", 1), reason="Late"),
    ):
        step_back(event)
        step()
    return event


def test_no_entry_is_earlier_than_the_one_before():
    event = day_with_a_failing_clock()
    for log in (event.tournament, event.game(1, 1).game):
        times = [entry.at for entry in log.entries]
        assert times == sorted(times)
    assert event.tournament.entries[4].at == event.game(1, 1).game.entries[3].at


def test_an_old_log_whose_times_decrease_verifies_and_is_told_by_entry(monkeypatch):
    for module in (entries, drafting):
        monkeypatch.setattr(module, "latest_time", lambda _: "")
    event = day_with_a_failing_clock()
    assert event.tournament.entries[-1].at < event.tournament.entries[0].at
    report = event.audit()
    assert report.complete
    told = [("game" if note.log else "event", note.seq) for note in report.notes]
    assert told == [("event", 3), ("game", 1), ("game", 2), ("event", 4), ("game", 4), ("event", 5)]


def test_each_restore_commits_to_a_share_of_its_own_while_the_clock_is_behind():
    event = LocalTournament(2, rules=["warband"])
    event.pair()
    step_back(event)
    game, key = event.game(1, 1).game, event.notary.key
    one, other = (json.loads(entries.draft_restore(game, "", event.notary).line) for _ in range(2))
    assert one["at"] > game.entries[-1].at
    share = share_of(key, game.log.id, one["seq"], one["at"])
    assert one["action"]["commitment"] == sha256(share.encode()).hexdigest()
    assert one["action"]["commitment"] != other["action"]["commitment"]
