"""Swiss pairing, and the parts of it that other pairing systems can use."""

from warband_rules.swiss.matching import REMATCH, pair_off
from warband_rules.swiss.seating import lean, seat

__all__ = ["REMATCH", "lean", "pair_off", "seat"]
