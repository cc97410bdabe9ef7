"""Logs and the cache of them."""

import gc

import pytest

from tests.service.limits.watching import metric
from tests.support.client import HostedGame, refused, succeeded
from tests.support.duel import MUSTER
from tests.support.tournament import HostedTournament
from warband_core.log import log
from warband_service.hosting import cache

NOTE = {"reason": "Noted."}


def test_a_full_game_takes_only_a_few_rulings_with_the_limit_lowered(inner, monkeypatch):
    monkeypatch.setattr(log, "MOST_ENTRIES", 2)
    monkeypatch.setattr(log, "_SPARE_ENTRIES", 1)
    game = HostedGame.create(inner)
    game.act("a1", MUSTER)
    refused(game.post("/actions", "b1", {"action": MUSTER}), 413, "log-full")
    refused(game.post("/seats/b1/token", "b1"), 413, "log-full")
    succeeded(game.post("/rulings", "judge", NOTE | {"result": {"winner": "a"}}))
    refused(game.post("/rulings", "judge", NOTE), 413, "log-full")
    assert succeeded(game.get("/audit"))["ok"]


def test_a_full_tournament_takes_only_a_few_from_staff_with_the_limit_lowered(inner, monkeypatch):
    monkeypatch.setattr(log, "MOST_ENTRIES", 2)
    monkeypatch.setattr(log, "_SPARE_ENTRIES", 1)
    event = HostedTournament.create(inner, registration=True)
    event.enter("Ann", by=None)
    refused(event.post("/players", None, {"name": "Bo"}), 413, "log-full")
    event.enter("Bo")
    refused(event.post("/players", "organiser", {"name": "Cy"}), 413, "log-full")


@pytest.mark.parametrize("limit", ["MOST_KEPT", "MOST_ENTRIES_KEPT", "MOST_BYTES_KEPT"])
def test_the_cache_forgets_but_loses_nothing_with_the_limit_lowered(inner, monkeypatch, limit):
    first = HostedGame.create(inner)
    size = len(first.lines()[0])
    # Names are kept beside the line, and weigh less than a third of it.
    monkeypatch.setattr(cache, limit, 4 * size - 1 if "BYTES" in limit else 3)
    view = first.view()
    for _ in range(3):
        HostedGame.create(inner)
    gc.collect()
    assert metric(inner, "warband_logs_in_memory") == 3
    assert first.view() == view
    assert first.act("a1", MUSTER)["seq"] == 1
