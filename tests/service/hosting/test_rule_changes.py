"""A plugin that is changed under a game, with no new rules version."""

import asyncio
import shutil

import pytest
from structlog.testing import capture_logs

from tests.service.cli.test_recheck import FIRST, KEEPING
from tests.support.duel import STRIKE, duel
from tests.support.outside import ROOT
from tests.support.server import Server
from warband_core.rules.loading.catalogue import Catalogue
from warband_service.hosting import rule_watch
from warband_service.hosting.workers import Workers
from warband_service.store.connect import open_store

STRONGER = FIRST.replace("return game.state(Favour).total", "return 2")
COMMENTED = FIRST + "# The same rules.\n"


def warned_at_start(data, *files):
    async def watch():
        store, catalogue = await open_store(data, None, False), Catalogue.installed(files)
        try:
            await rule_watch.warn_of_changed_rules(store, catalogue, Workers(catalogue, None, 1, 9))
        finally:
            await store.close()

    with capture_logs() as lines:
        asyncio.run(watch())
    return [(line["game"], line["plugins"], line["differs_at"]) for line in lines]


@pytest.mark.parametrize(
    ("source", "warns", "differs_at"),
    [(FIRST, False, None), (KEEPING, False, None), (COMMENTED, True, None), (STRONGER, True, 5)],
    ids=["unchanged", "new version", "a comment", "another rule"],
)
def test_a_warning_is_as_strong_as_the_evidence(tmp_path, monkeypatch, source, warns, differs_at):
    monkeypatch.setattr(rule_watch, "_PAGE", 1)
    (rule := tmp_path / "omens.py").write_text(FIRST)
    with Server(tmp_path, "--plugin", rule) as server:
        duel(server)
        game, over = (duel(server, rules=["warband", "omens"]) for _ in range(2))
        game.act("a1", STRIKE)
        over.act("a1", {"type": "concede"})
        rule.write_text(source)
        server.kill_and_restart()
        change = server.http.get(f"/v1/games/{game.id}").json()["rule_change"]
        assert bool(change) == warns
        assert ('id="rule-change"' in server.http.get(f"/games/{game.id}").text) == warns
        if change:
            assert (change["plugins"], change["differs_at"]) == (["omens"], differs_at)
    assert warned_at_start(server.data, rule) == [(game.id, ["omens"], differs_at)] * warns


def test_an_upgrade_of_warband_itself_alarms_nobody(tmp_path, monkeypatch):
    shutil.copy(ROOT / "tests/releases/format-1/warband.sqlite3", tmp_path)
    looked_at = []
    real = rule_watch.rule_change
    monkeypatch.setattr(rule_watch, "rule_change", lambda g: looked_at.append(g) or real(g))
    assert warned_at_start(tmp_path) == []
    assert looked_at
