"""The form in which a round is reported (R2)."""

from collections.abc import Iterator

from warband_core import SIDES, Choice, Count, View
from warband_rules import first_blood
from warband_rules.reported.report import MOST_VP

_HOLDERS = ((None, "Nobody"), *((side, f"{{{side}}}") for side in SIDES))


def report_inputs(game: View) -> Iterator[Count | Choice]:
    table = game.state(first_blood.State)
    cards = [card for side in SIDES for card in table.cards_of(side)]
    for card in cards:
        if card.remaining:
            title = f"{table.title_of(card.id)} ({card.remaining} left)"
            yield Count(("losses", card.id), title, 0, card.remaining, f"Lost by {{{card.side}}}")
    for card in cards:
        if (profile := table.profile_of(card)) and (missing := profile.warriors - card.remaining):
            title = f"{{{card.side}}}'s {table.title_of(card.id)}"
            yield Count(("returned", card.id), title, 0, missing, "Warriors who came back")
    for marker in first_blood.markers_of(game):
        yield Choice(("holders", marker), f"Marker {marker}", _HOLDERS, "Who holds")
    for side in SIDES:
        yield Count(("vp", side), f"{{{side}}}", -MOST_VP, MOST_VP, "Other VP, with a reason")
    yield Choice(("ends",), "The game ends now", ((False, "No"), (True, "Yes")))
