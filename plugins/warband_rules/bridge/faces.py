"""First Blood's profiles, Tactics and twists as cards that say what they are in Warband."""

from msgspec.structs import replace

from warband_core import Face, View
from warband_rules import first_blood, warband
from warband_rules.bridge.content import Content, Tactic, cards_of

_NOTHING = "It changes nothing in a battle by Warband's rules."


def profile_face(game: View, profile: str, printed: Face) -> Face | None:
    """B1: how many Warriors it has, and on what bases, matters only on the table."""
    if (bridged := game.content(Content).profiles.get(profile)) is None:
        return None
    unit = warband.loadout_face(game, printed.title, cards_of(game, bridged))
    numbers = dict(unit.numbers) | {name: n for name, n in printed.numbers if name != "Base"}
    return replace(unit, numbers=(*numbers.items(),))


def tactic_face(game: View, tactic: str, printed: Face) -> Face | None:
    """One that First Blood itself applies works as printed; one for a real table does not."""
    if text := game.content(Content).tactics.get(tactic, Tactic()).text:
        return replace(printed, text=text)
    own = game.content(first_blood.Content).tactics[tactic]
    applies = tactic in game.content(Content).tactics or own.supremacy_rounds
    return None if applies or own.reveal_range is not None else replace(printed, text=_NOTHING)


def twist_face(game: View, twist: str, printed: Face) -> Face:
    bridged = game.content(Content).twists.get(twist)
    return replace(printed, text=(bridged.text or printed.text) if bridged else _NOTHING)
