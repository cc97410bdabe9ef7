"""A change to a tournament's settings, in words."""

from typing import Any

from msgspec.structs import asdict

from warband_core.game.clock.terms import ClockTerms, terms_in_words
from warband_core.tournament import actions as a
from warband_core.tournament.setup import Settings, Setup
from warband_core.tournament.story.phrases import (
    categories_in_words,
    order_in_words,
    scoring_in_words,
    teaming_in_words,
)
from warband_core.tournament.tournament import Tournament
from warband_core.wording import listed

_WORDS = {
    "rounds": ("the number of rounds is {}", "the number of rounds is not fixed"),
    "registration": ("registration is open", "registration is closed"),
    "cap": ("at most {} players may enter", "any number of players may enter"),
    "check_in": ("players must check in", "players need not check in"),
    "lists": ("players hand in army lists", "no army lists are asked for"),
    "list_deadline": ("lists are due by {}", "lists have no deadline"),
    "round_minutes": ("the minutes in a round are {}", ""),
    "text_lists": ("lists are taken as plain text", "lists are checked by the rules"),
    "most_games": ("the most games for each player is {}", "players may play any number of games"),
    "most_against": ("the most games against one opponent is {}", "players may meet at will"),
    "list_changes": ("lists may change between games", "lists may not change between games"),
    "all_rounds_open": ("all rounds are open at once", "rounds are played one by one"),
    "clubs_apart": ("clubmates are kept apart through round {}", "clubmates may meet at any time"),
    "clock": ("games have clocks of {}", "games have no clocks"),
    "notify": ("news goes to the host's channel", "no news goes to the host's channel"),
}
"""For each setting: with a value, and with none."""


def settings_changed(before: Settings, after: Settings) -> list[str]:
    was = asdict(before)
    changed = {name: v for name, v in asdict(after).items() if (v or None) != (was[name] or None)}
    return [_WORDS[name][not value].format(_shown(value)) for name, value in changed.items()]


def _shown(value: object) -> str:
    if isinstance(value, ClockTerms):
        return terms_in_words(value)
    return f"{value:g}" if isinstance(value, float) else str(value)


def changes_in_words(t: Tournament, seq: int, action: a.Configure) -> str:
    earlier = [e.action for e in t.entries[:seq] if isinstance(e.action, Setup | a.Configure)]

    def before(part: str) -> Any:
        return next(v for each in reversed(earlier) if (v := getattr(each, part)) is not None)

    told = [listed(settings_changed(before("settings"), action.settings))]
    if action.name:
        now, was = (t.log.text(name) or "erased" for name in (action.name, before("name")))
        told.append(f"the name is “{now}” (before: “{was}”)")
    if action.scoring:
        now, was = map(scoring_in_words, (action.scoring, before("scoring")))
        told.append(f"the scoring is {now} (before: {was})")
    if action.categories is not None:
        now, was = map(categories_in_words, (action.categories, before("categories") or ()))
        told.append(f"the categories are {now} (before: {was})")
    if action.tiebreaks is not None:
        now, was = (order_in_words(t, each) for each in (action.tiebreaks, before("tiebreaks")))
        told.append(f"the order is by {now} (before: {was})")
    if action.teaming:
        told.append(f"teams are {teaming_in_words(action.teaming)}")
    return "; ".join(filter(None, told)) or "all stay as they were"
