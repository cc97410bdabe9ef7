"""What each step is about, for somebody who has not read the rules."""

from warband_core import Side, View, other_side
from warband_rules.first_blood.battlefield import distance_for, markers_of
from warband_rules.first_blood.muster import points_for
from warband_rules.first_blood.options import Options
from warband_rules.first_blood.placing import gap_for
from warband_rules.first_blood.shapes import inches
from warband_rules.first_blood.standing import goal_in_brief
from warband_rules.first_blood.state import State


def prompt_for(game: View, side: Side) -> str | None:
    """What this side is deciding now. None in a step that belongs to combat."""
    state, enemy = game.state(State), f"{{{other_side(side)}}}"
    roll = "Roll a real die" if game.options(Options).dice == "entered" else "Roll"
    match state.phase:
        case "muster":
            return f"Choose an army of up to {points_for(game, side)} points. {goal_in_brief(game)}"
        case "terrain":
            agree = f"{enemy} proposes this terrain" if state.proposed_by else "Propose terrain"
            return f"{agree}. Warriors can stand in zonal (green) pieces, not in solid ones (F4)."
        case "roll-off":
            return f"{roll}. The higher is First Player, who chooses a zone and starts (F5)."
        case "zone":
            return f"Choose where your army starts. {enemy} takes the other zone (F5)."
        case "tactics":
            return "Take one Tactic for the whole battle. You cannot both have the same (F6)."
        case "placing":
            return (
                f"Place a card face down in your zone, over {inches(gap_for(game, side))} from "
                f"the enemy's. {enemy} sees where it lies, but not what it is (F7)."
            )
        case "revealing":
            reach = inches(distance_for(game, side, "reveal-range"))
            near = inches(distance_for(game, side, "marker-range"))
            held = f" More Warriors within {near} of a marker take it." if markers_of(game) else ""
            return f"Reveal a card, and stand its Warriors within {reach} of it (F12).{held}"
        case "supremacy" if state.chooser:
            return "The dice tied. With fewer VP, you choose who goes first this round (F15)."
        case "supremacy":
            first = f"goes first in round {game.round + 1}"
            return f"{roll}. The lower has Supremacy, and {first} (F15)."
    return None
