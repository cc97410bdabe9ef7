"""A new card effect, with the pack that uses it."""

from importlib.resources import files

from warband_core import Event, Manifest, View, hookimpl
from warband_rules.warband import CardPlay, Effect, Healed, PowerLost


@hookimpl
def manifest() -> Manifest:
    return Manifest(
        name="leech",
        summary="Cards that drain an enemy's POWER, through ARMOUR, into their bearer.",
        requires=["warband"],
        packs=[files(__name__).joinpath("cards.toml").read_bytes()],
    )


def drained(play: CardPlay) -> int:
    return min(play.card.amount, play.target.power)


def drain(game: View, play: CardPlay) -> list[Event]:
    events: list[Event] = [PowerLost(play.target.id, drained(play), play.card.name, play.unit.id)]
    if healing := min(drained(play), play.unit.max_power - play.unit.power):
        events.append(Healed(play.unit.id, healing, play.card.name))
    return events


@hookimpl
def warband_effects() -> dict[str, Effect]:
    def outcome(game: View, play: CardPlay) -> str:
        return f"drains {drained(play)} POWER"

    return {"drain": Effect(targets="enemy", events=drain, outcome=outcome)}
