"""The settings that belong to one kind of event: a league, or a round robin that is all open."""

from warband_core.errors import Malformed
from warband_core.tournament.setup import Settings, Setup

_OF_LEAGUES = ("most_games", "most_against", "list_changes")


def check_settings_fit(settings: Settings, setup: Setup) -> None:
    if setup.is_league and settings.rounds:
        raise Malformed("malformed", "A league has no `rounds`. Limit it with `most_games`.")
    if setup.is_league and setup.teams:
        detail = "A league is for single players. For teams over weeks, choose a round robin"
        raise Malformed("malformed", f"{detail} with all its rounds open.")
    for name in () if setup.is_league else _OF_LEAGUES:
        if getattr(settings, name):
            raise Malformed("malformed", f"Only a league has `{name}`; leave it out.")
    # A system that gives the bye to the lowest pairs by points, and so must wait for them.
    if settings.all_rounds_open and (setup.is_league or "lowest-bye" in setup.keeps):
        detail = "`all_rounds_open` is for a round robin, whose pairs wait for no result."
        raise Malformed("malformed", detail)
