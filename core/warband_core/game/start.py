"""Creating a game: settling its terms, and writing entry 0."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from msgspec import Raw, json

from warband_core.decoding import as_id, convert, encode, one_line
from warband_core.errors import Illegal, Malformed, WrongMoment
from warband_core.game.actions import Request
from warband_core.game.clock.terms import ClockTerms, check_terms
from warband_core.game.referee.chance import RecordedChance, commitment_to, share_of
from warband_core.game.referee.entries import write_entry
from warband_core.game.referee.reactions import with_reactions
from warband_core.game.setup import KIND, RulesVersion, Setup, TablePlace, UndoPolicy, load_rules
from warband_core.game.state.codec import codec_of
from warband_core.game.state.game import Game
from warband_core.game.trial import lacks_combat
from warband_core.log.entry import HOST, Notary
from warband_core.log.formats import FORMAT
from warband_core.log.log import Log
from warband_core.log.sealing import Sealed, Sealer
from warband_core.rules.calling.cache import ruleset_of
from warband_core.rules.calling.ruleset import Ruleset
from warband_core.rules.interface.answers import illegal
from warband_core.rules.interface.events import Opened
from warband_core.rules.interface.messages import SIDES, Events, Value
from warband_core.rules.interface.view import Progress, Terms, View
from warband_core.rules.loading import contributions
from warband_core.rules.loading.catalogue import Catalogue, Plugin
from warband_core.rules.loading.compose import left_empty, resolve
from warband_core.rules.packs.content import merge_content
from warband_core.rules.packs.pack import Pack, choose_from

MOST_SEATS_A_SIDE = 64
LONGEST_NAME = 100


@dataclass(frozen=True, slots=True)
class NewGame:
    """What somebody asks for when they create a game, not yet checked."""

    rules: Sequence[str]
    sides: Sequence[Sequence[str]]
    """The players' names."""
    options: Mapping[str, Any] = field(default_factory=dict)
    packs: Sequence[Pack] = ()
    undo: UndoPolicy = "consent"
    judge: bool = False
    bots: Mapping[str, str] = field(default_factory=dict)
    """The bot that plays a seat, by seat."""
    table: TablePlace | None = None
    """In a tournament, which keeps the names."""
    content: Mapping[str, Raw] | None = None
    """In place of packs: content that is already settled, as a tournament's is."""
    format: int = FORMAT
    """A tournament's games have its own."""
    versions: Mapping[str, int] = field(default_factory=dict)
    """By plugin, the rules version to keep to if it still referees that one, as in a tournament."""
    clock: ClockTerms | None = None
    clock_awaits: Sequence[str] = ()
    """By default the clocks run at once."""


def start_game(new: NewGame, log_id: str, catalogue: Catalogue, notary: Notary) -> Game:
    names = seat_names(new.sides)
    if new.clock:
        check_terms(new.clock)
    ruleset = ruleset_of(resolve(catalogue, new.rules))
    if lacks_combat(ruleset, catalogue):
        raise left_empty(catalogue, "combat")
    content = new.content or {
        plugin: Raw(encode(table))
        for plugin, table in merge_content(ruleset, tuple(new.packs)).items()
    }
    at, sealer = notary.now(), Sealer(log_id, 0, notary.random)
    setup = Setup(
        format=new.format,
        kind=KIND,
        log=log_id,
        key=notary.key.verifier.text,
        seats=tuple(names),
        names={} if new.table else seal_names(sealer, names),
        undo=new.undo,
        judge=new.judge,
        rules=versions_of(ruleset.plugins, new.format, new.versions),
        options=_settle_options(ruleset, new.options, new.format),
        content=dict(content),
        commitment=commitment_to(share_of(notary.key, log_id, 0, at)),
        table=new.table,
        bots=settle_bots(new.bots, names, catalogue),
        clock=new.clock,
        clock_awaits=tuple(each for each in new.clock_awaits if new.clock and each not in new.bots),
    )
    events = first_entry_events(*load_rules(setup, catalogue))
    first = write_entry(codec_of(ruleset), sealer, 0, at, Request(HOST, setup), events)
    log = Log([first.line], first.openings)
    log.check_format(first.line, first.openings)
    return Game(log, catalogue)


def first_entry_events(ruleset: Ruleset, terms: Terms) -> Events:
    if refusal := ruleset.check_setup(View(terms, Progress(), ruleset.first_states)):
        raise illegal(refusal, "unplayable")
    states, none = ruleset.first_states, RecordedChance(())  # Whatever it wants waits for nonces.
    return with_reactions(ruleset, terms, Progress(), states, [Opened()], none).events


def seat_names(sides: Sequence[Sequence[str]]) -> dict[str, str]:
    if len(sides) != 2 or not all(sides) or any(isinstance(side, str) for side in sides):
        raise Malformed("malformed", '`sides` is two lists of names, such as [["Ann"], ["Bo"]].')
    if max(map(len, sides)) > MOST_SEATS_A_SIDE:
        raise Illegal("seats", f"A side has at most {MOST_SEATS_A_SIDE} players.", "unplayable")
    return {
        f"{side}{number}": one_line(name, f"The name for seat {side}{number}", LONGEST_NAME)
        for side, names in zip(SIDES, sides, strict=True)
        for number, name in enumerate(names, 1)
    }


def seal_names(sealer: Sealer, names: Mapping[str, str]) -> dict[str, Sealed]:
    return {seat: sealer.seal(f"names/{seat}", name) for seat, name in names.items()}


def versions_of(
    plugins: Iterable[Plugin], format: int, keep: Mapping[str, int] = {}
) -> tuple[RulesVersion, ...]:
    """The plugins as a log of this format would record them now."""

    def version(plugin: Plugin) -> int:
        manifest = plugin.manifest
        if keep.get(plugin.name) in manifest.also_referees:
            return keep[plugin.name]
        return (manifest.version_in_format or {}).get(format, manifest.version)

    return tuple(RulesVersion(plugin.name, version(plugin), plugin.source) for plugin in plugins)


def settle_bots(
    given: Mapping[str, str], seats: Collection[str], catalogue: Catalogue
) -> dict[str, str]:
    known = contributions.bots(catalogue) if given else {}
    for seat, bot in given.items():
        if seat not in seats:
            raise Malformed("malformed", f"`bots` go by seat; {choose_from(seat, seats)}.")
        if as_id(bot) not in known:
            detail = f"There is no bot '{bot[:80]}'; {choose_from(bot, known)}."
            raise Illegal("bots", detail, "cannot-compose")
    return {seat: as_id(bot) for seat, bot in given.items()}


def _settle_options(ruleset: Ruleset, given: Mapping[str, Any], format: int) -> dict[str, Raw]:
    """Write every option out, so that a changed default changes no old game."""
    kinds = {p.name: p.manifest.options for p in ruleset.plugins if p.manifest.options}
    chosen = {as_id(plugin): options for plugin, options in given.items()}
    if len(chosen) < len(given):
        raise Malformed("malformed", "`options` names a plugin twice; name each once.")
    for plugin in chosen.keys() - kinds.keys():
        detail = f"`options` go by plugin, and no '{plugin}' in this game takes any"
        raise Malformed("malformed", f"{detail}; {choose_from(plugin, kinds)}.")
    return {
        p.name: _recordable(convert(chosen.get(p.name, {}), kind, f"`options.{p.name}`"), p, format)
        for p in ruleset.plugins
        if (kind := p.manifest.options)
    }


def _recordable(options: Value, plugin: Plugin, format: int) -> Raw:
    """Without those that the release of this format would refuse to read."""
    newer = [
        n for n, first in (plugin.manifest.options_from_format or {}).items() if first > format
    ]
    if not newer:
        return Raw(encode(options))
    written, usual = (
        json.decode(encode(each), type=dict[str, Raw]) for each in (options, type(options)())
    )
    for name in newer:
        if written.pop(name, None) != usual.get(name):
            older = "This tournament was begun with an older release of Warband"
            detail = f"{older}, which lacks the option `{name}`. Leave it as it was."
            raise WrongMoment("old-format", detail)
    # Unsorted, since an audit compares these bytes with those that the older release agreed.
    return Raw(json.encode(written))
