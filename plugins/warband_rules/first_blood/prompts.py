"""What each step is about, for somebody who has not read the rules."""

from warband_core import Side, View, other_side
from warband_rules.first_blood.battlefield import distance_for, markers_of
from warband_rules.first_blood.muster import points_for
from warband_rules.first_blood.names import marker_title
from warband_rules.first_blood.options import Options
from warband_rules.first_blood.placing import gap_for
from warband_rules.first_blood.scoring import vp_for
from warband_rules.first_blood.shapes import inches
from warband_rules.first_blood.state import State
from warband_rules.first_blood.winning import goal_in_brief


def prompt_for(game: View, side: Side) -> str | None:
    """What this side is deciding now. None in a step that belongs to combat."""
    state, enemy = game.state(State), f"{{{other_side(side)}}}"
    roll = "Roll a real die" if game.options(Options).dice == "entered" else "Roll"
    match state.phase:
        case "muster":
            return (
                f"Choose an army of up to {points_for(game, side)} points. Each Command Card in it "
                f"stands for a band of Warriors. {goal_in_brief(game)}"
            )
        case "terrain":
            agree = f"{enemy} proposes this terrain" if state.proposed_by else "Propose terrain"
            return f"{agree}. Warriors can stand in zonal (green) pieces, not in solid ones (F4)."
        case "roll-off":
            return f"{roll}. The HIGHER wins: First Player chooses a zone and starts (F5)."
        case "zone":
            return f"Choose where your army starts. {enemy} takes the other zone (F5)."
        case "tactics":
            return "Take one Tactic for the whole battle. You cannot both have the same (F6)."
        case "placing":
            return (
                f"Place a Command Card face down in your zone, over {inches(gap_for(game, side))} "
                f"from the enemy's. {enemy} sees where it lies, but not what it is (F7)."
            )
        case "revealing":
            reach = inches(distance_for(game, side, "reveal-range"))
            near = inches(distance_for(game, side, "marker-range"))
            held = f" More Warriors within {near} of a marker take it." if markers_of(game) else ""
            return f"Reveal a card, and stand its Warriors within {reach} of it (F12).{held}"
        case "supremacy" if state.chooser:
            return "The dice tied. With fewer VP, you choose who goes first this round (F15)."
        case "supremacy" if said := state.supremacy_wishes.get(other_side(side)):
            return f"{enemy} says that {{{said}}} goes first. Agree, or roll: the LOWER wins (F15)."
        case "supremacy" if said := state.supremacy_wishes.get(side):
            return f"You said that {{{said}}} goes first. Wait for {enemy} to agree, or roll (F15)."
        case "supremacy":
            first = f"Supremacy goes first in round {game.round + 1}"
            return f"{_opening_score(game)}{roll}. Here the LOWER wins: {first} (F15)."
    return None


def _opening_score(game: View) -> str:
    """Why there are VP before anybody has fought."""
    return "".join(
        f"{{{side}}} took {marker_title(game, marker)} in deployment, for {vp} VP. "
        for marker, side in game.state(State).holders.items()
        if not game.round and (vp := vp_for(game, side, "marker", marker))
    )
