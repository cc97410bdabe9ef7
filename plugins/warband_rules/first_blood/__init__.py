"""First Blood: scenarios, terrain, and deployment with face-down Command Cards.

These names are what house rules, joiners and combat stages may rely on. The hooks that they may
implement are in `warband_rules.first_blood.hooks`.
"""

from warband_rules.first_blood.actions import (
    AcceptTerrain,
    ChooseSupremacy,
    ChooseTactic,
    ChooseZone,
    Muster,
    PlaceCard,
    ProposeTerrain,
    Reveal,
)
from warband_rules.first_blood.battlefield import markers_of, scenario_of, tactic_of, twists_of
from warband_rules.first_blood.content import Content, Profile
from warband_rules.first_blood.events import (
    CardMoved,
    CardPlaced,
    Destroyed,
    MarkersHeld,
    PhaseBegan,
    Revealed,
    Scored,
    TacticChosen,
    WarriorsLost,
    WarriorsMoved,
)
from warband_rules.first_blood.measure import is_within
from warband_rules.first_blood.names import marker_title, owned_title
from warband_rules.first_blood.options import Options
from warband_rules.first_blood.prompts import prompt_for
from warband_rules.first_blood.scoring import vp_for, warriors_near
from warband_rules.first_blood.shapes import Circle, Point, Polygon, Rectangle
from warband_rules.first_blood.state import Card, Listed, State

__all__ = [
    "AcceptTerrain", "Card", "CardMoved", "CardPlaced", "ChooseSupremacy", "ChooseTactic",
    "ChooseZone", "Circle", "Content", "Destroyed", "Listed", "MarkersHeld", "Muster", "Options",
    "PhaseBegan", "PlaceCard", "Point", "Polygon", "Profile", "ProposeTerrain", "Rectangle",
    "Reveal", "Revealed", "Scored", "State", "TacticChosen", "WarriorsLost", "WarriorsMoved",
    "is_within", "marker_title", "markers_of", "owned_title", "prompt_for", "scenario_of",
    "tactic_of", "twists_of", "vp_for", "warriors_near",
]  # fmt: skip
