"""Accepting plugins that have changed under a tournament."""

from typing import NamedTuple

from warband_core.tournament import actions as a
from warband_core.tournament.commands.drafting import Drafting
from warband_core.tournament.versions import unaccepted_changes


class AcceptChangedRules(NamedTuple):
    """The plugins as they are now installed. With no change, it comes to no entry."""


def accept_changed_rules(drafting: Drafting, _: AcceptChangedRules) -> a.AcceptVersions:
    return a.AcceptVersions(tuple(each.now for each in unaccepted_changes(drafting.tournament)))
