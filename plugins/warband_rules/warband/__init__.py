"""Warband: diceless skirmishes in three zones and two lanes.

These names are what house rules and joiners may rely on. The hooks that they may implement are
in `warband_rules.warband.hooks`.
"""

from warband_rules.warband.actions import Move, Muster, Pass, Place, Play
from warband_rules.warband.board import LANE_MEANINGS, LANES, ZONES, Lane, Zone
from warband_rules.warband.cards import Card, Content, Loadout, PrintedCard
from warband_rules.warband.effect import CardPlay, Effect
from warband_rules.warband.effect_table import BUNDLED_EFFECTS
from warband_rules.warband.events import (
    ActionsGained,
    ActionsLost,
    ArmourLost,
    Bolstered,
    CardRestored,
    CardSpent,
    Empowered,
    Fielded,
    FuryGained,
    FuryLost,
    Healed,
    Incapacitated,
    LaneChanged,
    Mended,
    Moved,
    Passed,
    Placed,
    Played,
    PowerLost,
    ProposalClosed,
    Proposed,
    Removed,
    Shifted,
    Struck,
    TurnsSet,
)
from warband_rules.warband.faces import loadout_face
from warband_rules.warband.fury import fury_cap
from warband_rules.warband.loadout import build_unit, fit_refusal
from warband_rules.warband.options import Options
from warband_rules.warband.play import card_as_played, missed
from warband_rules.warband.state import Aim, Bonus, Consequence, State, Unit
from warband_rules.warband.titles import title_of

__all__ = [
    "BUNDLED_EFFECTS", "LANES", "LANE_MEANINGS", "ZONES", "ActionsGained", "ActionsLost", "Aim",
    "ArmourLost", "Bolstered", "Bonus", "Card", "CardPlay", "CardRestored", "CardSpent",
    "Consequence", "Content", "Effect", "Empowered", "Fielded", "FuryGained", "FuryLost", "Healed",
    "Incapacitated", "Lane", "LaneChanged", "Loadout", "Mended", "Move", "Moved", "Muster",
    "Options", "Pass", "Passed", "Place", "Placed", "Play", "Played", "PowerLost", "PrintedCard",
    "ProposalClosed", "Proposed", "Removed", "Shifted", "State", "Struck", "TurnsSet", "Unit",
    "Zone", "build_unit", "card_as_played", "fit_refusal", "fury_cap", "loadout_face", "missed",
    "title_of",
]  # fmt: skip
