"""Reported combat: the players fight with real miniatures, and report each round."""

from warband_rules.reported.report import Confirm, Report, Reported, State

__all__ = ["Confirm", "Report", "Reported", "State"]
