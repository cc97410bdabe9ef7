"""An entry that drafts, publishes or withdraws a round, in words."""

from collections.abc import Mapping
from typing import Any

from msgspec import Raw

from warband_core.decoding import decode, encode
from warband_core.tournament import actions as a
from warband_core.tournament.lineups import pairs_in
from warband_core.tournament.story.phrases import pairs_in_words, some_players
from warband_core.tournament.tournament import Tournament
from warband_core.wording import how_many, listed


def _draft_changed(t: Tournament, seq: int, action: a.PairRound) -> str:
    """What a pairing by hand did to the draft that stood, if there was one."""
    draft = t.before_seatings[seq].draft
    if not (draft and action.by_hand):
        return ""
    was, now = pairs_in(draft.tables.values()).values(), pairs_in(action.tables).values()
    gone, new = [p for p in was if p not in now], [p for p in now if p not in was]
    return f"{pairs_in_words(gone)} became {pairs_in_words(new)}" if gone and new else ""


def _how_paired(t: Tournament, seq: int, action: a.PairRound) -> str:
    if changed := _draft_changed(t, seq, action):
        return f"changed by hand, so that {changed}"
    if not action.by_hand:
        return "paired by the system"
    drafted = not action.draft and t.before_seatings[seq].draft
    return "from the draft, as it was set by hand" if drafted else "paired by hand"


def pairing_in_words(t: Tournament, seq: int, action: a.PairRound) -> str:
    """What was done, to follow the name of whoever did it."""
    called = t.round_name(action.round, seq)
    if action.swapped:
        moves = _draft_changed(t, seq, action) or "only table numbers changed"
        return f"changes the draft of {called} by hand: {moves}."
    did = "drafts" if action.draft else "publishes"
    byes = [first for first, second in pairs_in(action.tables).values() if second is None]
    bye = f", and a bye for {some_players(byes)}" if byes else ""
    tables = how_many(sum(seat.players[1] is not None for seat in action.tables), "table")
    usual = _by_name(t.setup.game.options if t.setup.game else {})
    changes = _changes(usual, _by_name(action.options or {}))
    options = f" For this round, {changes}." if changes else ""
    return f"{did} {called}, {_how_paired(t, seq, action)}: {tables}{bye}.{options}"


def discards_draft(t: Tournament, seq: int) -> bool:
    """Whether an entry that withdraws a round withdraws one that was only drafted."""
    withdrawn = t.entries[seq].action
    assert isinstance(withdrawn, a.WithdrawRound)
    for entry in reversed(t.entries[:seq]):
        if isinstance(entry.action, a.PairRound) and entry.action.round == withdrawn.round:
            return entry.action.draft
    return False


def _by_name(options: Mapping[str, Raw]) -> dict[str, Any]:
    parsed = {plugin: decode(each, Any, "The options") for plugin, each in options.items()}
    return {
        f"{plugin}'s {name}": value
        for plugin, each in parsed.items()
        for name, value in (each if isinstance(each, dict) else {"options": each}).items()
    }


def _shown(value: object) -> str:
    return ("on" if value else "off") if isinstance(value, bool) else encode(value).decode()


def _changes(before: Mapping[str, Any], after: Mapping[str, Any]) -> str:
    changed = {name: _shown(v) for name, v in after.items() if before.get(name) != v}
    return listed([f"{n} is {v[:60]}{'…' * (len(v) > 60)}" for n, v in changed.items()])
