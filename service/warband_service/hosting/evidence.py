"""Archives made straight from the store, never from memory, and their audits."""

import asyncio
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from warband_core.errors import DamagedLog, Malformed
from warband_core.game.state.game import BLIND
from warband_core.log.archive import Archive
from warband_core.log.report import AuditReport
from warband_core.log.sealing import Opening
from warband_core.rules.loading.catalogue import Catalogue
from warband_core.verify import verify
from warband_service.hosting.cache import LogCache
from warband_service.hosting.host import Host
from warband_service.hosting.hosted import Hosted
from warband_service.hosting.kinds.game import HostedGame
from warband_service.hosting.kinds.tournament import HostedTournament
from warband_service.store.contract import Append, Stored


async def export(host: Host, kind: str, log_id: str, token: str | None) -> Archive:
    """A log with its games, as they were at one moment. A damaged one is exported as it is."""
    results: dict[str, str | None] = {}
    games: dict[str, Archive] = {}
    while True:
        stored = await host.cache.stored(log_id, kind)
        try:
            hosted = await host.cache.get_any(log_id, kind)
        except DamagedLog:
            return _archive_of(stored, BLIND.shows)
        shows, now = hosted.shows(hosted.viewer(token)), _results_of_games(hosted)
        # A game's result changes only with an entry here, so none has changed meanwhile.
        if not now or (now == results and len(stored.lines) == hosted.subject.seq + 1):
            return replace(_archive_of(stored, shows), games=games)
        for game, checkpoint in now.items():
            if game not in games or results[game] != checkpoint:
                games[game] = await _export_table(host.cache, game, token)
        results = now


async def audit(
    host: Host,
    kind: str,
    log_id: str,
    token: str | None,
    receipts: Sequence[str] = (),
) -> AuditReport:
    archive = await export(host, kind, log_id, token)
    report = await audit_of(archive, host.config.catalogue, receipts)
    if not report.ok and not receipts:
        host.cache.drop(log_id)  # What is in memory is no longer what is stored.
    return report


async def audit_of(
    archive: Archive, catalogue: Catalogue, receipts: Sequence[str] = ()
) -> AuditReport:
    try:
        return await asyncio.to_thread(verify, archive, catalogue, None, receipts)
    except Malformed as error:  # Such as a format that this release never wrote.
        report = AuditReport(signatures="bad")
        report.fail("unreadable-first-line", error.detail, 0)
        return report


def whole_archive(log: Append) -> Archive:
    """Of a log in a store's dump, with every secret."""
    openings = [opening.line for opening in log.openings]
    return Archive(list(log.lines), openings, log.checkpoint, log.label.key)


def _results_of_games(hosted: Hosted[Any]) -> dict[str, str | None]:
    """By game, the checkpoint at which it gave its table's result."""
    games = hosted.subject.state.games() if isinstance(hosted, HostedTournament) else {}
    return {game: table.checkpoint for game, (_, table) in games.items()}


async def _export_table(cache: LogCache, game_id: str, token: str | None) -> Archive:
    stored = await cache.stored(game_id, HostedGame.kind)
    public = _archive_of(stored, BLIND.shows)
    if len(public.openings) == len(stored.openings):
        return public  # With no secrets, it need not be loaded.
    try:
        game = await cache.get(HostedGame, game_id)
    except DamagedLog:
        return public
    return _archive_of(stored, game.shows(game.viewer(token)))


def _archive_of(stored: Stored, shows: Callable[[Opening], bool]) -> Archive:
    openings = []
    for line in stored.openings:
        try:
            opening = Opening.parse(line)
        except Malformed:
            continue  # Nobody can tell whose it is. The audit reports it missing.
        if shows(opening):
            openings.append(line)
    return Archive(stored.lines, openings, stored.checkpoint, stored.label.key)
