"""Warning the operator, soon after a start, of unfinished games whose rules have been changed."""

import asyncio
import contextlib
import heapq
from collections.abc import AsyncIterator

import msgspec
import structlog

from warband_core.errors import WarbandError
from warband_core.game.audit.rule_changes import (
    RuleChange,
    changed_plugins,
    rule_change,
    unexplained_changes,
)
from warband_core.game.setup import KIND, RulesVersion
from warband_core.game.state.game import Game
from warband_core.rules.loading.catalogue import Catalogue
from warband_service.hosting.cache import warn_of_change
from warband_service.hosting.hosted import read_subject
from warband_service.hosting.workers import Workers
from warband_service.store.contract import Store, Stored

logger = structlog.get_logger()

MOST_AFTER_UPGRADE = 200
"""Of the games whose plugins changed only by an upgrade, the newest so many are refereed again."""
_PAGE = 200
_PAUSE_SECONDS = 0.01
_AFTER_RULES = b',"options":'
"""What follows in entry 0 is long, and is left in the store."""


class _Opening(msgspec.Struct):
    rules: tuple[RulesVersion, ...]


class _FirstEntry(msgspec.Struct):
    at: str
    action: _Opening


async def warn_of_changed_rules(store: Store, catalogue: Catalogue, workers: Workers) -> None:
    """Meant for the background: it goes through the store a little at a time."""
    try:
        async for log in _suspects(store, catalogue):
            stored = await store.read(log)
            if stored and (change := await workers.run(_change_in, stored)):
                warn_of_change(log, change)
    except WarbandError as error:
        logger.warning("games were not all checked for changed rules", why=error.detail)


async def _suspects(store: Store, catalogue: Catalogue) -> AsyncIterator[str]:
    upgraded: list[tuple[str, str]] = []
    log = ""
    while page := await store.first_lines(KIND, log, _PAGE, _AFTER_RULES):
        for log, start in page:
            try:
                first = msgspec.json.decode(start + b"}}", type=_FirstEntry)
            except msgspec.DecodeError:
                continue  # Whoever opens a damaged log is told so.
            if unexplained_changes(first.action.rules, catalogue):
                yield log
            elif changed_plugins(first.action.rules, catalogue):
                upgraded.append((first.at, log))
        upgraded = heapq.nlargest(MOST_AFTER_UPGRADE, upgraded)
        await asyncio.sleep(_PAUSE_SECONDS)
    for _, log in upgraded:
        yield log


def _change_in(catalogue: Catalogue, stored: Stored) -> RuleChange | None:
    with contextlib.suppress(WarbandError):
        game = read_subject(stored, catalogue)
        if isinstance(game, Game) and not game.progress.result:
            return rule_change(game)
    return None
