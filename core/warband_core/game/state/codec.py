"""Between a game's lines and typed entries."""

import contextlib
import functools
import operator
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

import msgspec
from msgspec import Raw, Struct
from msgspec.structs import replace

from warband_core.decoding import decode, encode
from warband_core.errors import DamagedLog, Malformed
from warband_core.game.actions import RECORD_ACTIONS, RECORD_EVENTS, SEAT_ACTIONS
from warband_core.game.setup import Setup, upcast
from warband_core.game.state.progress import STEPS
from warband_core.log.entry import Entry
from warband_core.log.sealing import Opening, Sealed
from warband_core.rules.calling.ruleset import Ruleset
from warband_core.rules.interface.interrupts import INTERRUPT_EVENTS, WITH_AN_ACTION, GoOn
from warband_core.rules.interface.manifest import StoredAs
from warband_core.rules.interface.messages import Action, Secret, tag_of
from warband_core.rules.packs.pack import choose_from


class Unsealed(NamedTuple):
    """A secret action or event whose opening is at hand. Without one it stays `Sealed`."""

    sealed: Sealed
    to: str
    value: Any


class Unread(NamedTuple):
    """A plugin's action or event that no installed plugin can read."""

    tag: str
    json: Raw


GameEntry = Entry[Any, Any]
"""Its action and events are typed values, or `Sealed`, `Unsealed` or `Unread`."""


def as_decided(entry: GameEntry) -> tuple[Any, ...]:
    """An entry's events as the rules gave them, where their openings are at hand."""
    return tuple(Secret(e.to, e.value) if type(e) is Unsealed else e for e in entry.events)


class _Tagged(Struct):
    type: str | None = None


def _union(kinds: Iterable[type]) -> Any:
    return functools.reduce(operator.or_, kinds)


class Codec:
    """Decodes the actions and events of one ruleset."""

    def __init__(self, ruleset: Ruleset | None) -> None:
        self._playable = {tag_of(kind): kind for kind in SEAT_ACTIONS}
        core_events = (*STEPS, *INTERRUPT_EVENTS, *RECORD_EVENTS)
        self._events: dict[str, type] = {tag_of(kind): kind for kind in core_events}
        if ruleset:
            self._playable |= ruleset.actions
            self._events |= ruleset.events
        plugins = ruleset.plugins if ruleset else ()
        self._upcasters = {p.name: p.manifest for p in plugins if p.manifest.upcast}
        core_actions: tuple[type[Action], ...] = (Setup, GoOn, *RECORD_ACTIONS)
        self._actions = self._playable | {tag_of(kind): kind for kind in core_actions}
        generic: Any = Entry
        plain = (kind for kind in self._events.values() if kind not in WITH_AN_ACTION)
        shape = generic[_union(self._actions.values()), _union(plain)]
        self.read_plain = msgspec.json.Decoder(shape).decode
        """The quick way, for a line in which no action or event is sealed, nested or unknown."""

    def action(self, data: bytes | Raw) -> Action:
        """Decode an action that a seat sent."""
        tag = decode(data, _Tagged, "The action").type
        if tag not in self._playable:
            problem = f"This game has no action '{tag[:80]}'" if tag else "The action has no `type`"
            raise Malformed(
                "unknown-action", f"{problem}; {choose_from(tag or '', self._playable)}."
            )
        return decode(data, self._playable[tag], f"The action '{tag}'")

    def read_fully(self, seq: int, line: bytes, openings: Mapping[str, Opening]) -> GameEntry:
        try:
            entry = decode(line, Entry[Raw, Raw], "The line")
            return replace(
                entry,
                action=self._read_part(entry.action, "action", openings),
                events=tuple(self._read_part(event, "event", openings) for event in entry.events),
            )
        except Malformed as error:
            raise DamagedLog("unreadable-line", error.detail, seq) from None

    def _read_part(self, data: bytes | Raw, role: StoredAs, openings: Mapping[str, Opening]) -> Any:
        tag = decode(data, _Tagged, "An action or event").type
        if tag is None:
            sealed = decode(data, Sealed, "An action or event")
            if (opening := openings.get(sealed.sealed)) is None:
                return sealed
            if opening.to is None:
                raise Malformed("malformed", "A secret's opening does not say who may see it.")
            return Unsealed(sealed, opening.to, self._read_part(opening.value, role, {}))
        try:
            return self._read_as(tag, data, role)
        except Malformed:
            if "." not in tag:
                raise
        if manifest := self._upcasters.get(tag.partition(".")[0]):
            with contextlib.suppress(Malformed):
                today = upcast(manifest, role, data)
                new_tag = decode(today, _Tagged, "An action or event").type or ""
                if new_tag.startswith(f"{manifest.name}."):
                    return self._read_as(new_tag, today, role)
        return Unread(tag, Raw(bytes(data)))

    def _read_as(self, tag: str, data: bytes | Raw, role: StoredAs) -> Any:
        kinds: Mapping[str, type] = self._actions if role == "action" else self._events
        if tag not in kinds:
            raise Malformed("malformed", f"'{tag[:80]}' is no action or event of a game.")
        value: Any = decode(data, kinds[tag], f"'{tag}'")
        if isinstance(value, WITH_AN_ACTION):
            action = self._read_part(encode(value.action), "action", {})
            return type(value)(action) if isinstance(action, Action) else value
        return value


@functools.lru_cache(maxsize=256)
def codec_of(ruleset: Ruleset | None) -> Codec:
    return Codec(ruleset)
