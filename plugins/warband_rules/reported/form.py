"""The form in which a round is reported (R2)."""

from collections.abc import Iterator

from warband_core import SIDES, Choice, Count, View
from warband_rules import first_blood
from warband_rules.reported.report import MOST_VP, Report

_HOLDERS = ((None, "Nobody"), *((side, f"{{{side}}}") for side in SIDES))


def report_inputs(game: View, start: Report) -> Iterator[Count | Choice]:
    """There is a field for all that `start` holds, so that nothing is sent unseen."""
    table = game.state(first_blood.State)
    cards = [card for side in SIDES for card in table.cards_of(side)]
    for marker in first_blood.markers_of(game):
        title = f"Who holds {first_blood.marker_title(game, marker)}?"
        yield Choice(("holders", marker), title, _HOLDERS)
    for card in cards:
        if card.remaining:
            title = f"{table.name_of(card.id)} (of {card.remaining})"
            group = f"Warriors that {{{card.side}}} lost"
            yield Count(("losses", card.id), title, 0, card.remaining, group)
    for card in cards:
        missing = profile.warriors - card.remaining if (profile := table.profile_of(card)) else 0
        if most := max(missing, start.returned.get(card.id, 0)):
            title = first_blood.owned_title(game, card.id)
            yield Count(
                ("returned", card.id),
                title,
                0,
                most,
                "Lost Warriors put back on the table (only if your rules heal or revive)",
            )
    for side in SIDES:
        group = "Other VP (markers and destroyed cards score by themselves)"
        yield Count(("vp", side), f"{{{side}}}", -MOST_VP, MOST_VP, group)
    yield Choice(("ends",), "Stop the game after this?", ((False, "No"), (True, "Yes")))
