"""Refereeing a stored game again, as the installed plugins would."""

import dataclasses
from collections.abc import Sequence
from typing import Literal

from warband_core.decoding import encode
from warband_core.errors import PluginFailed, WarbandError
from warband_core.game.actions import Ruling
from warband_core.game.referee.chance import RecordedChance
from warband_core.game.referee.crossings import request_of
from warband_core.game.referee.entries import referee
from warband_core.game.start import first_entry_events
from warband_core.game.state.codec import GameEntry, as_decided
from warband_core.game.state.game import Game
from warband_core.log.log import Log
from warband_core.log.sealing import Sealed
from warband_core.rules.calling.ruleset import Ruleset
from warband_core.rules.interface.messages import Events, Value
from warband_core.rules.interface.view import Terms
from warband_core.rules.loading.catalogue import Catalogue


class Recheck(Value):
    """Whether a stored game would go the same under the installed rules, and if not, where."""

    game: str
    verdict: Literal["same", "differs", "unreadable", "sealed"]
    """`sealed` is the same up to an entry whose secret is not at hand."""
    seq: int | None = None
    why: str = ""
    recorded: tuple[str, ...] = ()
    """The entry's events as JSON, from the first that differs."""
    now: tuple[str, ...] = ()
    stranded: str | None = None
    """Why the game, which has no result yet, could not be played on."""


class _Upgraded(Game):
    """A game that is refereed by a plugin's current version, where it lacks the game's own."""

    def refereeing_rules(self) -> tuple[Ruleset, Terms]:
        return self.rules()

    def rules(self) -> tuple[Ruleset, Terms]:
        ruleset, terms = super().rules()
        versions = {
            plugin.name: own if own in plugin.manifest.also_referees else plugin.manifest.version
            for plugin in ruleset.plugins
            for own in [terms.versions[plugin.name]]
        }
        return ruleset, dataclasses.replace(terms, versions=versions)


def recheck(log: Log, catalogue: Catalogue) -> Recheck:
    """Find the first entry that would differ. Dice and cards are taken as they fell."""
    whole = Game(log, catalogue)
    lacking = None if whole.progress.result else whole.version_mismatch or whole.unreadable
    stranded = lacking.detail if lacking else None
    game = _Upgraded(log, catalogue, upto=-1)
    for seq, line in enumerate(log.lines):
        entry = game.read_next(line)
        if game.unreadable:
            return Recheck(log.id, "unreadable", seq, game.unreadable.detail, stranded=stranded)
        if Sealed in map(type, (entry.action, *entry.events)):
            why = "It holds a secret that stays sealed until there is a result."
            return Recheck(log.id, "sealed", seq, why, stranded=stranded)
        recorded = as_decided(entry)
        try:
            now = _events_now(game, entry)
        except WarbandError as error:
            why = "" if isinstance(error, PluginFailed) else "Its action would be refused. "
            return Recheck(log.id, "differs", seq, why + error.detail, stranded=stranded)
        if (first := first_difference(recorded, now)) is not None:
            was, would_be = (
                tuple(encode(event).decode() for event in events[first:])
                for events in (recorded, now)
            )
            why = "Its action would give other events."
            return Recheck(log.id, "differs", seq, why, was, would_be, stranded)
        game.history.add(entry)
    return Recheck(log.id, "same", stranded=stranded)


def first_difference(these: Sequence[object], those: Sequence[object]) -> int | None:
    """Where two runs of events differ. A list equals a tuple, and 1 equals 1.0."""
    for index, (this, that) in enumerate(zip(these, those, strict=False)):
        if this != that and encode(this) != encode(that):
            return index
    return None if len(these) == len(those) else min(len(these), len(those))


def _events_now(game: Game, entry: GameEntry) -> Events:
    if game.seq < 0:
        return first_entry_events(*game.rules())
    if entry.inherited and isinstance(entry.action, Ruling):
        return entry.events
    return referee(game, request_of(entry), RecordedChance(as_decided(entry)), entry.at)
