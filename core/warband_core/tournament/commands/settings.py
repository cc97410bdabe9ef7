"""Changing a tournament's settings."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from msgspec.structs import replace

from warband_core.tournament import actions as a
from warband_core.tournament.commands.drafting import Drafting
from warband_core.tournament.referee.roster import moment_of


class ChangeSettings(NamedTuple):
    changes: Mapping[str, Any]
    """By field of `Settings`. The others stay as they are."""


Command = ChangeSettings


def check_deadline(typed: str | None) -> None:
    """For new settings only: Pythons differ in what they read, so an audit cannot repeat this."""
    if typed is not None:
        moment_of(typed, "`list_deadline`")


def change_settings(drafting: Drafting, command: ChangeSettings) -> a.Configure:
    drafting.requester.need_organiser("change the settings")
    if isinstance(deadline := command.changes.get("list_deadline"), str):
        check_deadline(deadline)
    implied = {"lists": True} if command.changes.get("list_deadline") else {}
    return a.Configure(replace(drafting.tournament.state.settings, **implied | {**command.changes}))
