"""Heavy work is done in processes, which nothing outlives and nothing brings down."""

import asyncio
import signal
import sys

import psutil
import pytest

from tests.service.hosting import jobs
from tests.service.limits.watching import soon
from tests.support.client import HostedGame, succeeded
from tests.support.duel import STRIKE, duel
from tests.support.heavy_files import vast_workbook
from tests.support.process import ServerProcess
from tests.support.tournament import HostedTournament
from warband_core.errors import Illegal, WarbandError
from warband_core.rules.loading.catalogue import Catalogue
from warband_core.rules.loading.snapshot import snapshot_of
from warband_service.hosting import workers
from warband_service.hosting.workers import Workers, frames_of
from warband_service.sheets.workbook import read_workbook

BONUS = """
from warband_core import hookimpl

@hookimpl
def warband_strike_bonus(attacker):
    return 1
"""


async def failure_of(job):
    with pytest.raises(WarbandError) as failure:
        await job
    return failure.value


@pytest.mark.process
def test_whatever_a_job_does_the_next_one_is_done(tmp_path, monkeypatch):
    monkeypatch.setattr(workers, "MOST_MEMORY_BYTES", 2**29)
    pool = Workers(Catalogue(), snapshot_of(Catalogue()), 1, most_seconds=2)

    async def misbehave():
        refusal = await failure_of(pool.run(jobs.refuse))
        assert (type(refusal), refusal.code, refusal.rule) == (Illegal, "out-of-reach", "W7")
        assert "in refuse" in frames_of(refusal)
        if sys.platform == "linux":
            assert (await failure_of(pool.run(jobs.allocate, 2**29))).code == "too-large"
            assert (await failure_of(pool.read(read_workbook, vast_workbook()))).code == "too-large"
        assert (await failure_of(pool.run(jobs.sleep))).code == "too-slow"
        assert (await failure_of(pool.run(jobs.crash))).code == "worker-failed"
        worker = await pool.run(jobs.own_pid)
        abandoned = asyncio.create_task(pool.run(jobs.sleep, tmp_path / "begun"))
        assert await asyncio.to_thread(soon, (tmp_path / "begun").exists)
        abandoned.cancel()
        assert await pool.run(jobs.own_pid) != worker

    try:
        asyncio.run(misbehave())
    finally:
        pool.close()


@pytest.mark.parametrize(("limit", "most"), [("MOST_JOBS", 2), ("MOST_QUEUED_BYTES", 8)])
def test_the_queue_is_bounded(monkeypatch, limit, most):
    monkeypatch.setattr(workers, limit, most)

    async def rush():
        pool = Workers(Catalogue(), None, 1, 60)
        ends = await asyncio.gather(
            *(pool.read(len, b"file") for _ in "abc"), return_exceptions=True
        )
        return ends[:2], ends[2].code, await pool.read(len, b"later")

    assert asyncio.run(rush()) == ([4, 4], "busy", 5)


@pytest.mark.process
def test_workers_run_the_plugins_as_they_were_at_start_and_die_with_the_service(tmp_path):
    (single := tmp_path / "single.py").write_text(BONUS)
    (package := tmp_path / "packaged").mkdir()
    (package / "__init__.py").write_text("from packaged.rule import *")
    (package / "rule.py").write_text(BONUS)
    (metadata := tmp_path / "packaged-1.dist-info").mkdir()
    (metadata / "METADATA").write_text("Name: packaged\nVersion: 1\n")
    (metadata / "entry_points.txt").write_text("[warband]\npackaged = packaged\n")
    variables = {"PYTHONPATH": str(tmp_path)}
    with ServerProcess(tmp_path, "--plugin", single, variables=variables) as server:
        game = duel(server, rules=["warband", "single", "packaged"])
        game.act("a1", STRIKE)
        single.unlink()
        (package / "rule.py").write_text(BONUS.replace("return 1", "return -5"))
        report = succeeded(game.get("/audit"))
        assert (report["ok"], report["complete"]) == (True, True)

        succeeded(HostedTournament.create(server).import_players(b"Name\nAnn\n"))
        against_bot = HostedGame.create(server, bots={"b1": "random"})
        assert soon(lambda: against_bot.view()["seq"] > 0)
        children = psutil.Process(server.pid).children()
        assert len(children) >= 3
        server.stop(getattr(signal, "SIGKILL", signal.SIGTERM))
    assert soon(lambda: all(map(has_ended, children)))


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True
