import asyncio
from functools import partial

from tests.support.client import refused, succeeded
from tests.support.duel import at_once, duel
from tests.support.relay import Relay
from tests.support.server import Server
from warband_service.hosting.writer import Writer
from warband_service.store.postgres import store


def test_writes_that_queue_for_a_frozen_database_share_one_wait(tmp_path, postgres, monkeypatch):
    monkeypatch.setattr(store, "TIMEOUT_SECONDS", 0.5)
    write, commit, arrived, waits = Writer.write, store.PostgresStore.commit, [], []

    async def counted_write(*arguments):
        arrived.append(arguments)
        return await write(*arguments)

    async def commit_once_all_are_queued(*arguments):
        waits.append(arguments)
        while len(arrived) < len(rulings):  # noqa: ASYNC110
            await asyncio.sleep(0.01)
        await commit(*arguments)

    with Relay(postgres.port) as relay:
        url = postgres.new_database().replace(f":{postgres.port}/", f":{relay.port}/")
        with Server(tmp_path, database=url) as node:
            game = duel(node)
            rulings = [partial(game.post, "/rulings", "judge", {"reason": k}, k) for k in "abcdef"]
            monkeypatch.setattr(Writer, "write", counted_write)
            monkeypatch.setattr(store.PostgresStore, "commit", commit_once_all_are_queued)
            relay.flowing.clear()
            for answer in at_once(rulings):
                refused(answer, 503, "store-unavailable")
            assert len(waits) == 1
            relay.flowing.set()
            assert {succeeded(again())["seq"] for again in rulings} == set(range(5, 11))
