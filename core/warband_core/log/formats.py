"""What each format of log may hold. A log keeps its format, so that its release can verify it."""

import json
from typing import Any, NamedTuple

FORMAT = 2
"""That of new logs. Every earlier one is still read, played on and audited by its own rules."""


class Addition(NamedTuple):
    """Something that the first format lacks, in the words of its refusal."""

    format: int
    lets_you: str
    instead: str


_ANEW = "Start a new game, or fork this one"
_SWAP = "Withdraw the round, and pair it again by hand"
_AS_CREATED = "Keep it as it was created, or create a new tournament"
_TEXT_LISTS = Addition(2, "take army lists as plain text", "Collect them elsewhere")
_CLUBS_APART = Addition(2, "keep clubmates apart after round 1", "Swap them in the draft")
_NOTIFY = Addition(2, "send notifications", "Share its link instead")
_BONUSES = Addition(2, "give a bonus", "Note it elsewhere, or penalise the others")
_CATEGORIES = Addition(2, "score categories such as painting", "Keep the scores in a spreadsheet")
_CATEGORY_PARTS = (
    "open.categories",
    "configure.categories",
    "set-score",
    "score-changed",
    "awarded",
)
_VERSIONS = Addition(2, "record its rules' versions", "Play on: its audit flags any change")
_DRAWS = Addition(2, "prove its draws", "Play on: its audit checks the hard rules")
_TEAMS = Addition(2, "have teams", "Create a new tournament")
_TEAM_PARTS = (
    "open.teams", "set-teams", "set-boards", "register.teams", "configure.teaming",
    "take-bye-seat.tables",
)  # fmt: skip
_CLOCKS = Addition(2, "play against the clock", _ANEW)
_GAME_CLOCKS = Addition(2, "give its games clocks", _AS_CREATED)
_CHANCE = Addition(2, "use a deck, or dice that one side throws", _ANEW)
_CHANCE_EVENTS = (
    "throw-wanted", "thrown", "shuffled", "draw-wanted", "dealt", "drawn", "chance-taken",
    "share-spent",
)  # fmt: skip
_INTERRUPTS = Addition(2, "interrupt an action", _ANEW)
_INTERRUPT_TYPES = (
    "go-on", "action-held", "action-known", "asked", "answered", "action-changed",
    "action-cancelled", "action-released",
)  # fmt: skip
_DRAW_MEMBERS = (
    "open.commitment", "pair-round.drawn_by", "pair-round.secret", "register.nonce",
    "check-in.nonce", "replace-token.nonce", "report.nonce",
)  # fmt: skip
_LEAGUES = Addition(2, "be a league, or open all its rounds at once", _AS_CREATED)
_LEAGUE_PARTS = (
    "arrange-game", "accept-game", "call-off-games", "reinstate-games",
    *(
        f"{action}.settings.{name}"
        for action in ("open", "configure")
        for name in ("most_games", "most_against", "list_changes", "all_rounds_open")
    ),
)  # fmt: skip
ADDITIONS: dict[str, dict[str, Addition]] = {
    "game": {
        **dict.fromkeys(_CHANCE_EVENTS, _CHANCE),
        **dict.fromkeys(_INTERRUPT_TYPES, _INTERRUPTS),
        **dict.fromkeys(("open.clock", "open.clock_awaits", "claim", "set-clock"), _CLOCKS),
        "tell": Addition(2, "tell its story, or erase your own words", _ANEW),
        "entry.words": Addition(2, "give names or texts of your own", "Leave them out"),
        "private-secret": Addition(2, "keep a secret for one seat, or from everybody", _ANEW),
    },
    "tournament": {
        "entry.words": Addition(2, "give names or texts in a list", "Leave them out"),
        "remove-players": Addition(2, "remove a player", "Drop them instead"),
        "reinstate-players": Addition(2, "put back a removed player", "Enter them again"),
        "register.changed": Addition(2, "update players from a sheet", "Edit them one by one"),
        "clear-result": Addition(2, "clear a result", "Amend it, or rewind its game as a judge"),
        "swap-players": Addition(2, "swap players in a published round", _SWAP),
        "give-bye-back": Addition(2, "unseat a late player", _SWAP),
        "pair-round.swapped": Addition(2, "mark a draft as swapped", "Pair it by hand"),
        "open.settings.text_lists": _TEXT_LISTS,
        "configure.settings.text_lists": _TEXT_LISTS,
        "submit-list.as_text": _TEXT_LISTS,
        **dict.fromkeys(("open.settings.notify", "configure.settings.notify"), _NOTIFY),
        "open.settings.clubs_apart": _CLUBS_APART,
        "configure.settings.clubs_apart": _CLUBS_APART,
        **dict.fromkeys(("give-bonus", "reverse-bonus"), _BONUSES),
        **dict.fromkeys(_CATEGORY_PARTS, _CATEGORIES),
        "open.versions": _VERSIONS,
        **dict.fromkeys(("open.settings.clock", "configure.settings.clock"), _GAME_CLOCKS),
        "accept-versions": _VERSIONS,
        **dict.fromkeys(_DRAW_MEMBERS, _DRAWS),
        **dict.fromkeys(_TEAM_PARTS, _TEAMS),
        **dict.fromkeys(_LEAGUE_PARTS, _LEAGUES),
        "configure.name": Addition(2, "change its name", _AS_CREATED),
        "configure.scoring": Addition(2, "change its scoring", _AS_CREATED),
        "configure.tiebreaks": Addition(2, "change its tiebreaks", _AS_CREATED),
    },
}
"""By kind of log: the `type` of an action or event, or `entry`, then any path to a member of it.
A `private-secret` shows only in its opening, where `Log.too_new` looks for it.

Older releases refuse a member that they do not know, even a null one: omit it where it is unused.
"""


def too_new(line: bytes, kind: str, format: int) -> Addition | None:
    """The first thing in an entry that a log of this kind and format cannot hold."""
    newer = {path: each for path, each in ADDITIONS.get(kind, {}).items() if each.format > format}
    try:
        entry = json.loads(line, parse_int=len)
        parts = [{part.get("type"): part} for part in (entry["action"], *entry["events"])]
        parts.append({"entry": entry})
    except (ValueError, RecursionError, LookupError, TypeError, AttributeError):
        return None  # Whoever reads it as an entry says what is wrong.
    return next((each for path, each in newer.items() if _holds(parts, path.split("."))), None)


def _holds(value: Any, path: list[str]) -> bool:
    if not path:
        return True
    if isinstance(value, list):
        return any(_holds(each, path) for each in value)
    return isinstance(value, dict) and path[0] in value and _holds(value[path[0]], path[1:])
