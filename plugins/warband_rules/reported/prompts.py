"""What to do at the real table in each step (R0, R1)."""

import re

from warband_core import Side, View
from warband_rules import first_blood
from warband_rules.reported.report import State

_ROUND = re.compile(r"\brounds? ([0-9]{1,3})\b", re.IGNORECASE)
_ALSO = {
    "muster": "Warriors are your miniatures: you fight by your own combat rules (R1).",
    "terrain": "Once it is agreed, set it out on your table.",
    "zone": "Agree which edge of your table is north.",
    "placing": "Lay a real card at the same spot.",
    "revealing": "Then swap the real card for its miniatures.",
}


def prompt_for(game: View, side: Side) -> str | None:
    table = game.state(first_blood.State)
    markers = bool(first_blood.markers_of(game))
    if pending := game.state(State).pending:
        return f"Check {{{pending.by}}}'s report. It scores once you confirm it (R3)."
    if table.phase == "opening":
        held = 'who has more Warriors within 3" of each marker' if markers else "that you are ready"
        return (
            f"Deploy on your table, {{{table.first_player}}} first: take turns to lay cards "
            f"face down in your zones (F7), then to swap them for Warriors (F12). "
            f"Report {held}."
        )
    if game.fighting:
        return (
            "".join(f"{name}: {text} " for name, text in new_twists(game))
            + f"Fight round {game.round} on your table by your own combat rules, {{{game.leader}}} "
            f"first. Then report the losses{' and who holds each marker' * markers} (R2)."
        )
    also = _ALSO.get(table.phase)
    return also and f"{first_blood.prompt_for(game, side)} {also}"


def new_twists(game: View) -> list[tuple[str, str]]:
    """The names and texts of the twists that start in the round being fought.

    At a real table a twist is only its text, so it starts in the first round that this names.
    """
    twists = game.content(first_blood.Content).twists
    return [
        (twist.name, twist.text)
        for twist in filter(None, map(twists.get, first_blood.twists_of(game)))
        if game.fighting and game.round == min(map(int, _ROUND.findall(twist.text)), default=1)
    ]
