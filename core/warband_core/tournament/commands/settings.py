"""Changing a tournament's settings, name, scoring and tiebreaks."""

import contextlib
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from msgspec import UNSET
from msgspec.structs import replace

from warband_core.decoding import as_id, one_line
from warband_core.errors import Illegal, Malformed, WarbandError
from warband_core.rules.calling.cache import ruleset_of
from warband_core.rules.loading import contributions
from warband_core.rules.loading.catalogue import Catalogue
from warband_core.rules.loading.compose import resolve
from warband_core.rules.packs.pack import choose_from
from warband_core.tournament import actions as a
from warband_core.tournament.commands.drafting import Drafting
from warband_core.tournament.commands.scores import NewCategory, settled_categories
from warband_core.tournament.referee.roster import moment_of
from warband_core.tournament.setup import Scoring, Settings, Setup, Teaming

LONGEST_TITLE = 200
_OMITTED = (
    "text_lists", "most_games", "most_against", "list_changes", "all_rounds_open", "clubs_apart",
    "clock", "notify",
)  # fmt: skip
"""The settings that stand in the log only while they are in use."""


class ChangeSettings(NamedTuple):
    changes: Mapping[str, Any] = {}
    """By field of `Settings`. The others stay as they are, as do those below if None."""
    name: str | None = None
    scoring: Scoring | None = None
    tiebreaks: Sequence[str] | None = None
    teams: Teaming | None = None
    categories: Sequence[NewCategory] | None = None


Command = ChangeSettings


def change_settings(drafting: Drafting, command: ChangeSettings) -> a.Configure:
    drafting.requester.need_organiser("change the settings")
    t, (changes, name, scoring, tiebreaks, teams, categories) = drafting.tournament, command
    if isinstance(deadline := changes.get("list_deadline"), str):
        check_deadline(deadline)
    implied = {"lists": True} if changes.get("list_deadline") or changes.get("text_lists") else {}
    settings = replace(t.state.settings, **implied | {**changes})
    if "clubs_apart" in changes:
        check_parts_clubs(settings, t.setup, t.catalogue)
    action = a.Configure(as_logged(settings, t.setup, t.catalogue))
    if name is not None and (name := tidy_title(name)) != t.log.text(t.state.name):
        action = replace(action, name=drafting.sealer.seal("name", name))
    if scoring is not None and (scoring := settled_scoring(scoring)) != t.state.scoring:
        action = replace(action, scoring=scoring)
    if tiebreaks is not None and tuple(tiebreaks) != t.state.tiebreaks:
        known = known_tiebreaks(t.catalogue, tiebreaks)
        action = replace(action, tiebreaks=None if known == t.state.tiebreaks else known)
    if teams is not None and teams != t.state.teaming:
        action = replace(action, teaming=teams)
    if categories is not None:
        settled = settled_categories(categories, t.state)
        action = replace(action, categories=None if settled == t.state.categories else settled)
    return action


def as_logged(settings: Settings, setup: Setup, catalogue: Catalogue) -> Settings:
    """Lists that no rules read are plain text. What is not in use is left out, for format 1."""
    as_text = settings.lists and (settings.text_lists or setup.game is None)
    if settings.lists and not as_text and setup.game and setup.format > 1:
        with contextlib.suppress(WarbandError):  # A missing plugin may come back.
            as_text = not ruleset_of(resolve(catalogue, setup.game.rules)).reads_lists
    settings = replace(settings, text_lists=bool(as_text))
    return replace(settings, **{name: getattr(settings, name) or UNSET for name in _OMITTED})


def check_parts_clubs(settings: Settings, setup: Setup, catalogue: Catalogue) -> None:
    if not settings.clubs_apart:
        return
    system = contributions.pick(contributions.pairing_systems(catalogue), setup.system).it
    if not system.parts_clubs:
        detail = f"{system.name} cannot keep clubmates apart; leave that empty, or choose Swiss."
        raise Illegal("clubs_apart", detail, "cannot-compose")


def check_deadline(typed: str | None) -> None:
    """For new settings only: Pythons differ in what they read, so an audit cannot repeat this."""
    if typed is not None:
        moment_of(typed, "`list_deadline`")


def tidy_title(typed: str) -> str:
    return one_line(typed, "The tournament's name", LONGEST_TITLE)


def settled_scoring(scoring: Scoring) -> Scoring:
    if len({margin.least for margin in scoring.margins}) < len(scoring.margins):
        raise Malformed("malformed", "Two `margins` start from the same number.")
    return replace(scoring, bye=scoring.for_bye)


def known_tiebreaks(catalogue: Catalogue, names: Sequence[str]) -> tuple[str, ...]:
    tiebreaks, offered = tuple(dict.fromkeys(map(as_id, names))), contributions.tiebreaks(catalogue)
    for name in tiebreaks:
        if name not in offered:
            detail = f"There is no tiebreak '{name[:80]}'; {choose_from(name, offered)}."
            raise Illegal("tiebreaks", detail, "cannot-compose")
    return tiebreaks
