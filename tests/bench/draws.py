"""Verifying 520 players, with the draws and without, in processor time."""

import time
from random import Random
from unittest.mock import patch

from tests.bench.figures import Figure
from tests.support.local_tournament import LocalTournament, installed
from warband_core.log.archive import read_archive
from warband_core.tournament.commands.results import GiveResult
from warband_core.verify import verify


def benchmark(smoke):
    players, rounds = (8, 2) if smoke else (520, 5)
    for what, event in (
        ("one round of played games", hosted(players)),
        (f"{rounds} rounds of reported results", reported(players, rounds)),
    ):
        archive = event.archive()
        runs = [(seconds(archive), without_draws(archive)) for _ in range(3)]
        whole, rest = map(min, zip(*runs, strict=True))
        remark = f"{whole:.2f} to {rest:.2f} s"
        yield Figure(f"{players} players, {what}", whole / rest, "×", under=1.3, remark=remark)


def hosted(players, rounds=1):
    event = LocalTournament(players, rules=["warband"])
    for _ in range(rounds):
        event.pair()
        for seed, game in enumerate(event.games.values()):
            game.play(seed)
    return event


def reported(players, rounds):
    event, random = LocalTournament(players), Random(0)
    for number in range(1, rounds + 1):
        for table in event.pair().tables.values():
            result = GiveResult(number, table.number, random.choice(table.players))
            for player in table.players:
                event.do(result, player, nonce=random.randbytes(16).hex())
    return event


def seconds(archive):
    began = time.process_time()
    assert verify(read_archive(archive), installed(), cores=1).complete
    return time.process_time() - began


def without_draws(archive):
    with patch("warband_core.tournament.audit.entries.audit_draws", lambda *_: []):
        return seconds(archive)
