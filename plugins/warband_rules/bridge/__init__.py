"""The bridge: First Blood deploys, and Warband fights. Only this plugin knows both."""

from warband_rules.bridge.lanes import DeclareLanes, LanesDeclared

__all__ = ["DeclareLanes", "LanesDeclared"]
