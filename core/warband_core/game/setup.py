"""Entry 0 of a game: all that is fixed when it is created."""

import functools
import re
from collections.abc import Mapping
from typing import Annotated, Any, Final, Literal

from msgspec import Meta, Raw

from warband_core.decoding import decode, encode
from warband_core.errors import Malformed, PluginFailed
from warband_core.game.clock.terms import ClockTerms
from warband_core.log.sealing import Sealed
from warband_core.rules.calling.cache import ruleset_of
from warband_core.rules.calling.ruleset import Ruleset
from warband_core.rules.interface.manifest import Manifest, StoredAs
from warband_core.rules.interface.messages import Action, Value
from warband_core.rules.interface.view import Terms
from warband_core.rules.loading.catalogue import Catalogue, Plugin

KIND: Final = "game"
JUDGE = "judge"
_LARGEST_SHARED = 2**16
UndoPolicy = Literal["consent", "free", "judge"]
Seat = Annotated[str, Meta(pattern=r"^[ab][1-9][0-9]?$")]


class RulesVersion(Value):
    """A plugin as entry 0 records it."""

    name: str
    version: int
    source: str


class Parent(Value):
    """Where a fork came from. The fork's entries 1 to `inherited` are that game's."""

    log: str
    at: int
    checkpoint: str
    inherited: int


class TablePlace(Value):
    """A game's place in a tournament, which holds its players' names and its judges."""

    tournament: str
    round: int
    table: int
    players: dict[str, str]
    """The player's id for each seat."""


class Setup(Action, tag="open"):
    """The action of a game's entry 0: everything that was agreed before play."""

    format: int
    kind: Literal["game"]
    log: str
    key: str
    seats: Annotated[tuple[Seat, ...], Meta(min_length=2)]
    names: dict[str, Sealed]
    undo: UndoPolicy
    judge: bool
    rules: tuple[RulesVersion, ...]
    options: dict[str, Raw]
    content: dict[str, Raw]
    commitment: str
    """SHA-256 of the host's share in the first roll."""
    parent: Parent | None = None
    table: TablePlace | None = None
    bots: dict[str, str] = {}
    """The seats that the host plays, and with which bot. They have no token."""
    clock: ClockTerms | None = None
    clock_awaits: tuple[str, ...] = ()
    """The clocks stand until these seats or sides have come, or until the `round` is started."""

    def token_holders(self) -> list[str]:
        return [seat for seat in self.seats if seat not in self.bots] + [JUDGE] * self.judge

    def is_judge(self, holder: str) -> bool:
        if self.table:
            return is_staff(holder)
        return self.judge and holder == JUDGE


def is_staff(holder: str) -> bool:
    """Whether it is a tournament's organiser or a judge of it, who judge all its games."""
    return re.fullmatch(r"organiser|j[1-9][0-9]*", holder) is not None


def load_rules(setup: Setup, catalogue: Catalogue) -> tuple[Ruleset, Terms]:
    ruleset = ruleset_of(tuple(catalogue.get(rules.name) for rules in setup.rules))
    options: dict[type, object] = {}
    content: dict[type, object] = {}
    for plugin in ruleset.plugins:
        if kind := plugin.manifest.options:
            options[kind] = _recorded(setup.options, ruleset, plugin, "options", kind)
        if kind := plugin.manifest.content:
            content[kind] = _recorded(setup.content, ruleset, plugin, "content", kind)
    versions = {rules.name: rules.version for rules in setup.rules}
    return ruleset, Terms(setup.seats, versions, options, content, ruleset.published)


def version_mismatch(setup: Setup, ruleset: Ruleset) -> PluginFailed | None:
    """Why the installed plugins, which can still replay this game, cannot referee it."""
    for rules, plugin in zip(setup.rules, ruleset.plugins, strict=True):
        manifest = plugin.manifest
        if rules.version not in (manifest.version, *manifest.also_referees):
            fault = (
                f"has rules version {manifest.version} here, and cannot referee this game's "
                f"version {rules.version}"
            )
            return PluginFailed(rules.name, fault, "plugin-version")
    return None


def upcast(manifest: Manifest, role: StoredAs, old: bytes | Raw) -> bytes:
    """What a plugin makes of an old shape. The log itself stays as it was written."""
    stored = decode(old, dict[str, Any], "What the log holds")
    try:
        return encode(manifest.upcast(role, stored) if manifest.upcast else stored)
    except KeyboardInterrupt:
        raise
    except BaseException as error:
        raise Malformed("malformed", f"Its `upcast` raised {type(error).__name__}.") from error


def _recorded(
    tables: Mapping[str, Raw], ruleset: Ruleset, plugin: Plugin, role: StoredAs, kind: type[Value]
) -> Value:
    data = bytes(tables.get(plugin.name, b"{}"))
    if len(data) > _LARGEST_SHARED:
        return _read(data, plugin, role, kind)
    return _read_shared(ruleset, data, plugin, role, kind)


@functools.lru_cache(maxsize=64)
def _read_shared(
    ruleset: Ruleset, data: bytes, plugin: Plugin, role: StoredAs, kind: type[Value]
) -> Value:
    """A hall's games all have the same content. It is shared only within one `ruleset`, so that
    a plugin which changes it in place harms no game that it is not in."""
    return _read(data, plugin, role, kind)


def _read(data: bytes, plugin: Plugin, role: StoredAs, kind: type[Value]) -> Value:
    what = "What entry 0 holds for it"
    try:
        try:
            return decode(data, kind, what)
        except Malformed:
            if not plugin.manifest.upcast:
                raise
            return decode(upcast(plugin.manifest, role, data), kind, what)
    except Malformed as error:
        fault = f"cannot read this game. {error.detail.rstrip('.')}"
        raise PluginFailed(plugin.name, fault, "plugin-unreadable") from None
