"""For a plugin's own tests: a rule with numbers, and the laws that every plugin must keep."""

from warband_core.testing.check import check_plugin
from warband_core.testing.faults import Checked, PluginFault
from warband_core.testing.given import given

__all__ = ["Checked", "PluginFault", "check_plugin", "given"]
