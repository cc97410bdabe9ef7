"""What an audit shows to somebody who settles a dispute: the terms, and what stands out."""

import contextlib
import functools
from collections.abc import Iterator
from itertools import takewhile
from typing import Any

from msgspec.structs import fields

from warband_core.decoding import encode
from warband_core.errors import WarbandError
from warband_core.game.actions import (
    Claim,
    ClockSet,
    Erased,
    Restored,
    Ruling,
    TokenReplaced,
    WentBack,
)
from warband_core.game.clock.terms import terms_in_words
from warband_core.game.sentences import outcome
from warband_core.game.state.codec import GameEntry
from warband_core.game.state.game import BLIND, Game
from warband_core.game.story import Story
from warband_core.log.entry import HOST
from warband_core.log.report import AuditReport, Note, NoteCode
from warband_core.log.sealing import Sealed
from warband_core.rules.interface.events import ChanceTaken, Rolled, RollJoined
from warband_core.rules.interface.messages import other_side, side_of
from warband_core.rules.packs.content import merge_content

HOSTS_CLOCK = "That the host's own clock was right: a claim is checked against the logged times."

_fields_of = functools.cache(fields)  # It evaluates annotations at every call.
_REMARKS: dict[NoteCode, str] = {
    "inherited-ruling": " It is inherited, and taken as given.",
    "roll-without-nonce": " Nobody gave a nonce, so this roll trusts the host.",
}


def add_notes(game: Game, story: Story, report: AuditReport) -> None:
    report.terms += _terms(game, story)
    if result := game.progress.result:
        report.finished = True
        report.result = story.named(f"{outcome(result)} ({result.reason})")
    for entry in game.history.entries:
        if noted := _noteworthy(game, entry):
            kind, code, flagged = noted
            told = story.tell(BLIND, entry.seq) + _REMARKS.get(code, "")
            by_player = entry.by in game.setup.seats
            report.notes.append(
                Note(entry.seq, kind, code, told, flagged, entry.at, None, by_player)
            )
    report.chances = sum(map(_has_proof, game.history.entries))
    report.name_restores()
    if sealed := _sealed_chance(game):
        report.not_proved.append(
            f"That the cards were fairly drawn, or the dice thrown with them, in {len(sealed)} of "
            f"the entries from {sealed[0]} on: their shares stay sealed until there is a result."
        )
    if any(note.code == "time-claimed" for note in report.notes):
        report.not_proved.append(HOSTS_CLOCK)
    if parent := game.setup.parent:
        report.not_proved.append(
            f"That entries 0 to {parent.inherited} are those of game {parent.log}: this fork "
            "takes their dice and cards, and any ruling among them, as given."
        )


def _terms(game: Game, story: Story) -> Iterator[str]:
    setup = game.setup
    yield f"Seats: {', '.join(f'{seat} {story.names[seat]}' for seat in setup.seats)}."
    yield f"Rules: {', '.join(f'{r.name} (version {r.version})' for r in setup.rules)}."
    if table := setup.table:
        yield f"Undo: {setup.undo}. Judged by the organisers of tournament {table.tournament}."
    else:
        yield f"Undo: {setup.undo}. There is {'a' if setup.judge else 'no'} judge."
    if setup.clock:
        yield f"Clocks: {terms_in_words(setup.clock)}."
    with contextlib.suppress(WarbandError):  # Without the plugins there is nothing to compare with.
        ruleset, terms = game.refereeing_rules()
        for plugin in ruleset.plugins:
            if (kind := plugin.manifest.options) and (changed := _changed(terms.options[kind])):
                yield f"Options of {plugin.name} that are not the default: {changed}."
        for name, bundled in merge_content(ruleset, ()).items():
            if changed := _other_content(terms.content[type(bundled)], bundled):
                yield f"Content of {name} that is not as in its own packs: {changed}."


def _changed(options: Any) -> str:
    changed = []
    for field in _fields_of(options.__class__):
        default = field.default_factory() if callable(field.default_factory) else field.default
        if (value := getattr(options, field.name)) != default:
            changed.append(f"{field.encode_name} = {encode(value).decode()}")
    return ", ".join(changed)


def _other_content(recorded: Any, bundled: Any) -> str:
    changed = []
    for section in _fields_of(bundled.__class__):
        ours, theirs = getattr(bundled, section.name), getattr(recorded, section.name)
        changed += [name for name in sorted({*ours, *theirs}) if ours.get(name) != theirs.get(name)]
    return ", ".join(changed)


def _noteworthy(game: Game, entry: GameEntry) -> tuple[str, NoteCode, bool] | None:
    """The kind and code of the note that an entry deserves, and whether it is flagged."""
    first: Any = entry.events[0] if entry.events else None
    if isinstance(first, WentBack):
        return "undo", "went-back", bool(first.crossed)
    if isinstance(first, TokenReplaced):
        return "token", "token-replaced", first.holder != entry.by
    if isinstance(first, Restored):
        return "restore", "restored", True
    if isinstance(first, Erased):
        return "erasure", "erased", False
    if isinstance(first, ClockSet) and entry.by != HOST:
        return "clock", "clock-set", first.do == "extend"
    if isinstance(entry.action, Claim):
        return "clock", "time-claimed", False
    if isinstance(entry.action, Ruling):
        return "ruling", "inherited-ruling" if entry.inherited else "ruling", entry.inherited
    # A tournament's host musters for the players, before anybody else has acted.
    if entry.for_seat and any(game.history.entries[n].by != HOST for n in range(entry.seq + 1)):
        return "acted-for", "acted-for-seat", True
    if entry.for_seat:
        return "host-acted", "host-mustered", False
    if _trusts_host(game, entry):
        return "roll", "roll-without-nonce", False
    return None


def _has_proof(entry: GameEntry) -> bool:
    if any(type(event) is Rolled and event.proof for event in entry.events):
        return True
    return ChanceTaken in map(type, entry.events) and type(entry.events[-1]) is not Sealed


def _trusts_host(game: Game, entry: GameEntry) -> bool:
    """Whether it took chance with no nonce that the host had yet to see when it committed."""
    for event in entry.events:
        if type(event) is Rolled and event.proof:
            return not any(event.proof.nonces.values())
        if type(event) is ChanceTaken:
            side = side_of(entry.actor or "?")
            return not (
                event.nonces[side]
                or (
                    event.nonces[other_side(side)] and _joined_since_commitment(game, entry.seq - 1)
                )
            )
    return False


def _joined_since_commitment(game: Game, at: int) -> bool:
    committed_at = game.history.records[at].committed_at
    since = takewhile(lambda seq: seq > committed_at, game.history.standing(at))
    return any(RollJoined in map(type, game.entries[seq].events) for seq in since)


def _sealed_chance(game: Game) -> list[int]:
    """The entries whose share is not at hand."""
    entries = (game.entries[seq] for seq in sorted(game.secret_entries))
    return [
        entry.seq
        for entry in entries
        if ChanceTaken in map(type, entry.events) and type(entry.events[-1]) is Sealed
    ]
