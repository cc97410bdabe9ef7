"""The bridge: First Blood deploys, and Warband fights. Only this plugin knows both."""

from warband_rules.bridge.content import Content
from warband_rules.bridge.lanes import DeclareLanes, LanesDeclared, State

__all__ = ["Content", "DeclareLanes", "LanesDeclared", "State"]
