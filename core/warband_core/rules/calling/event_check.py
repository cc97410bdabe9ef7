"""A plugin's events are checked before anybody folds them, or a fault would seem the folder's."""

from collections.abc import Iterable, Iterator, Sequence

import msgspec

from warband_core.errors import PluginFailed
from warband_core.rules.interface.events import EVERYBODY, STAGE_EVENTS, DrawWanted
from warband_core.rules.interface.messages import NOBODY, SIDES, Event, Events, Secret, tag_of

_encode = msgspec.json.Encoder().encode


class DeclaredEvents:
    """Checks that plugins give only events that they declared, and that can be stored."""

    def __init__(self, kinds: Iterable[type[Event]]) -> None:
        self._readers = {k: msgspec.json.Decoder(k).decode for k in (*kinds, *STAGE_EVENTS)}

    def checked(self, plugin: str, events: object, seats: Sequence[str]) -> Events:
        if not isinstance(events, (list, tuple)):
            if not isinstance(events, Iterator):
                raise PluginFailed(plugin, f"gave a {type(events).__name__}, not a list of events")
            events = list(events)
        for event in events:
            if type(event) is Secret:
                event = _kept_secret(plugin, event, seats)
            elif type(event) is DrawWanted and event.to not in (*seats, *SIDES, EVERYBODY, NOBODY):
                whom = f"a seat of this game, 'a', 'b', '{EVERYBODY}' or '{NOBODY}'"
                raise PluginFailed(plugin, f"gave a DrawWanted that is not `to` {whom}")
            if (read := self._readers.get(type(event))) is None:
                raise _unlisted(plugin, event)
            try:
                read(_encode(event))
            except (TypeError, ValueError, OverflowError, RecursionError) as error:
                fault = f"gave a '{tag_of(type(event))}' that does not fit its own type"
                raise PluginFailed(plugin, fault) from error
        return events


def _kept_secret(plugin: str, secret: Secret, seats: Sequence[str]) -> Event:
    if type(secret.event) in STAGE_EVENTS:
        raise _unlisted(plugin, secret.event)
    if secret.side not in (*SIDES, NOBODY, *seats):
        fault = f"gave a Secret that is not for 'a', 'b', a seat of this game or '{NOBODY}'"
        raise PluginFailed(plugin, fault)
    return secret.event


def _unlisted(plugin: str, event: object) -> PluginFailed:
    fault = f"gave a {type(event).__name__}, which no manifest lists as its event"
    return PluginFailed(plugin, fault)
