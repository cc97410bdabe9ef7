"""Whether a secret for one seat, or from everybody, can be read off what the others see."""

from collections import defaultdict
from collections.abc import Mapping

from warband_core.decoding import encode
from warband_core.game.state.game import Sight
from warband_core.rules.interface.messages import Events, Secret, is_private, side_of, tag_of
from warband_core.testing.faults import PluginFault

_CONVINCING = 8
"""How often one view of an entry must come again, in another game, with the very same secret."""


class _Clues:
    """What one viewer saw of the entries that kept one kind of secret from them."""

    def __init__(self) -> None:
        self.secrets: dict[bytes, set[bytes]] = defaultdict(set)
        self.sightings: set[tuple[bytes, int]] = set()

    def give_it_away(self) -> bool:
        behind = self.secrets.values()
        varies = len(set[bytes]().union(*behind)) > 1
        repeats = len(self.sightings) - len(behind)
        return varies and repeats >= _CONVINCING and all(len(each) == 1 for each in behind)


class Leaks:
    """Compares entries across all trial games. A secret is kept once two of its values have
    looked alike to a viewer, so a rule that tells a part of it, or tells it later, passes."""

    def __init__(self) -> None:
        self._clues: dict[tuple[str, str, str | None], _Clues] = defaultdict(_Clues)

    @property
    def has_met_any(self) -> bool:
        return bool(self._clues)

    def note(self, seed: int, seats: tuple[str, ...], events: Events) -> None:
        secrets: Mapping[tuple[str, str], list[Secret]] = defaultdict(list)
        for event in events:
            if isinstance(event, Secret) and is_private(event):
                secrets[tag_of(type(event.event)), event.side].append(event)
        for viewer in (None, *seats) if secrets else ():
            sight = Sight(side_of(viewer) if viewer else None, -1, viewer)
            # A seal shows in the place of each event that is kept from the viewer.
            seen = encode([sight.of([event]) for event in events])
            for (kind, to), kept in secrets.items():
                if to != viewer:
                    clues = self._clues[kind, to, viewer]
                    clues.secrets[seen].add(encode([each.event for each in kept]))
                    clues.sightings.add((seen, seed))

    def check(self, plugin: str) -> None:
        for (kind, to, viewer), clues in self._clues.items():
            if clues.give_it_away():
                who = viewer or "a spectator"
                fault = f"gives away to {who} the '{kind}' that is secret to {to}"
                fix = "the events beside it, and their number, must not depend on it"
                pairs = [*clues.secrets.items()][:2]
                cause = "\n".join(
                    f"Seeing {seen.decode():.300}\n  always meant {min(meant).decode():.300}"
                    for seen, meant in pairs
                )
                raise PluginFault(plugin, "leak", f"{fault}; {fix}", cause)
