"""Changing a tournament's settings."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from msgspec.structs import replace

from warband_core.tournament import actions as a
from warband_core.tournament.commands.drafting import Drafting


class ChangeSettings(NamedTuple):
    changes: Mapping[str, Any]
    """By field of `Settings`. The others stay as they are."""


Command = ChangeSettings


def change_settings(drafting: Drafting, command: ChangeSettings) -> a.Configure:
    implied = {"lists": True} if command.changes.get("list_deadline") else {}
    return a.Configure(replace(drafting.tournament.state.settings, **implied | {**command.changes}))
