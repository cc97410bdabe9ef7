"""Swiss pairing, and the parts of it that round robin shares. None of this is public."""

from warband_rules.swiss.matching import REMATCH, pair_off
from warband_rules.swiss.seating import lean, seat

__all__ = ["REMATCH", "lean", "pair_off", "seat"]
