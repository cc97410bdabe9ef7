"""kill -9 the service 50 times on each store, under load from 32 games."""

import json
import random
import tempfile

from tests.bench.figures import Figure
from tests.support.crowd import Crowd
from tests.support.postgres import Postgres
from tests.support.process import ServerProcess, warband_process


def kill_rounds(server, rounds, games):
    """Gives the crowd, and the counts that must all be 0."""
    moments = random.Random(0)
    with Crowd([server], games) as crowd:
        for _ in range(rounds):
            crowd.wait_for(games + moments.randrange(2 * games))
            server.kill_and_restart()
        crowd.wait_for(games)
    lost, extra, failing = crowd.reckon()
    stored = json.loads(warband_process("verify", *server.store, "--json").stdout)
    return crowd, {
        "acknowledged entries lost": lost,
        "entries duplicated": extra,
        "games duplicated or lost": abs(stored["logs"] - len(crowd.games)),
        "logs that fail against their receipts": failing,
        "logs that fail in the store": len(stored["faults"]) + len(stored["incomplete"]),
    }


def benchmark(smoke):
    rounds, games = (1, 4) if smoke else (50, 32)
    with Postgres() as postgres:
        for name, database in {"SQLite": None, "PostgreSQL": postgres.new_database()}.items():
            with (
                tempfile.TemporaryDirectory() as folder,
                ServerProcess(folder, database=database) as node,
            ):
                crowd, faults = kill_rounds(node, rounds, games)
            remark = f"{rounds} kills, {len(crowd.games)} games"
            yield Figure(
                f"{name}: entries acknowledged", len(crowd.acknowledged), "", remark=remark
            )
            for what, count in faults.items():
                yield Figure(f"{name}: {what}", count, "", under=1)
