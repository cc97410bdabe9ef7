"""Handing in an army list, which is sealed here, and seeing first what would be sealed."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from warband_core.errors import Illegal, Malformed, TooLarge, WrongMoment
from warband_core.game.words import taken_out
from warband_core.log.sealing import WORDS
from warband_core.tournament import actions as a
from warband_core.tournament.commands.admission import check_still_open
from warband_core.tournament.commands.drafting import Drafting
from warband_core.tournament.games import trial_game
from warband_core.tournament.lists import CheckedList, check_list
from warband_core.tournament.referee.lists import may_submit_list

LONGEST_TEXT_LIST = 20_000


class HandInList(NamedTuple):
    player: str
    army_list: Mapping[str, Any] | str
    """What `read_list` gets as `data`; or, where lists are plain text, that text."""
    lines: Sequence[str] = ()


def hand_in_list(drafting: Drafting, command: HandInList) -> a.SubmitList:
    return _sealed(drafting, command.player, _accepted(drafting, command))


def preview_list(drafting: Drafting, command: HandInList) -> CheckedList | str:
    """What `hand_in_list` would seal, if it would."""
    accepted = _accepted(drafting, command)
    action = _sealed(drafting, command.player, accepted)
    check_still_open(drafting.tournament.state, drafting.requester.by, action)
    return accepted


def _accepted(drafting: Drafting, command: HandInList) -> CheckedList | str:
    t, notary, (player, army_list, lines) = drafting.tournament, drafting.notary, command
    may_submit_list(t.state, drafting.requester, player)
    if isinstance(army_list, str) != bool(t.state.settings.text_lists):
        raise WrongMoment("stale", "The organiser has changed how lists are taken; send it again.")
    if isinstance(army_list, str):
        return _checked_text(army_list)
    try:
        return check_list(trial_game(t, notary), army_list, lines, notary)
    except (Illegal, Malformed) as refusal:
        refusal.detail = refusal.detail.replace("{a1}", f"{{{player}}}")
        raise


def _checked_text(text: str) -> str:
    if not text.strip():
        raise Malformed("malformed", "The list is empty; paste or type it.")
    if len(text) > LONGEST_TEXT_LIST:
        limit = f"The list has {len(text):,} characters, and the limit is {LONGEST_TEXT_LIST:,}"
        raise TooLarge("too-large", f"{limit}; send it as plain text, without the units' rules.")
    return text


def _sealed(drafting: Drafting, player: str, accepted: CheckedList | str) -> a.SubmitList:
    value: object = accepted
    if not isinstance(accepted, str):
        value, words = taken_out(accepted.actions, drafting.notary.random)
        drafting.words = drafting.sealer.seal(WORDS, words, player) if words else None
    return a.SubmitList(player, drafting.sealer.seal("list", value, player), isinstance(value, str))
