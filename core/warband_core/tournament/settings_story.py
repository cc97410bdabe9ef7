"""Each of a tournament's settings in plain words, for the log."""

from msgspec.structs import asdict

from warband_core.game.clock.terms import ClockTerms, terms_in_words
from warband_core.tournament.setup import Settings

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
