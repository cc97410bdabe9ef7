"""Entry 0 of a game: all that is fixed when it is created."""

import re
from collections.abc import Mapping
from typing import Annotated, Literal

from msgspec import Meta, Raw

from warband_core.decoding import decode
from warband_core.errors import Malformed, PluginFailed
from warband_core.log.sealing import Sealed
from warband_core.rules.catalogue import Catalogue
from warband_core.rules.messages import Action, Value
from warband_core.rules.ruleset import Ruleset, ruleset_of
from warband_core.rules.view import Terms

JUDGE = "judge"
UndoPolicy = Literal["consent", "free", "judge"]
Seat = Annotated[str, Meta(pattern=r"^[ab][1-9][0-9]?$")]


class RulesVersion(Value):
    name: str
    version: int
    source: str


class Parent(Value):
    """Where a fork came from. The fork's entries 1 to `inherited` are that game's."""

    log: str
    at: int
    checkpoint: str
    inherited: int


class Table(Value):
    """A game's place in a tournament, which holds its players' names and its judges."""

    tournament: str
    round: int
    table: int
    players: dict[str, str]
    """The player's id for each seat."""


class Setup(Action, tag="open"):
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
    table: Table | None = None
    bots: dict[str, str] = {}
    """The seats that the host plays, and with which bot. They have no token."""

    def token_holders(self) -> list[str]:
        return [seat for seat in self.seats if seat not in self.bots] + [JUDGE] * self.judge

    def is_judge(self, holder: str) -> bool:
        if self.table:
            return re.fullmatch(r"organiser|j[1-9][0-9]*", holder) is not None
        return self.judge and holder == JUDGE


def load_rules(setup: Setup, catalogue: Catalogue) -> tuple[Ruleset, Terms]:
    ruleset = ruleset_of(tuple(catalogue.get(rules.name) for rules in setup.rules))
    options: dict[type, object] = {}
    content: dict[type, object] = {}
    for plugin in ruleset.plugins:
        for kind, recorded, loaded in (
            (plugin.manifest.options, setup.options, options),
            (plugin.manifest.content, setup.content, content),
        ):
            if kind:
                loaded[kind] = _recorded(recorded, plugin.name, kind)
    versions = {rules.name: rules.version for rules in setup.rules}
    return ruleset, Terms(setup.seats, versions, options, content, ruleset.published)


def outgrown(setup: Setup, ruleset: Ruleset) -> PluginFailed | None:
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


def _recorded(tables: Mapping[str, Raw], plugin: str, kind: type[Value]) -> Value:
    try:
        return decode(tables.get(plugin, b"{}"), kind, "What entry 0 holds for it")
    except Malformed as error:
        fault = f"cannot read this game. {error.detail.rstrip('.')}"
        raise PluginFailed(plugin, fault, "plugin-unreadable") from None
