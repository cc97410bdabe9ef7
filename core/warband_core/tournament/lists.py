"""Army lists as a tournament's rules see them: reading one, showing one, and the form for one."""

import contextlib
from collections.abc import Iterator, Mapping, Sequence
from random import Random
from typing import Any, NamedTuple

from warband_core.decoding import convert, decode, encode
from warband_core.errors import Illegal, Malformed
from warband_core.game.actions import Request
from warband_core.game.referee.entries import draft_entry
from warband_core.game.referee.offers import offers_for
from warband_core.game.state.game import Game
from warband_core.game.words import as_written, left_out, taken_out, without_fields_for_words
from warband_core.log.entry import Notary
from warband_core.rules.interface.answers import ListReading, Offer, Refusal, illegal
from warband_core.rules.interface.faces import Face
from warband_core.rules.interface.inputs import Picks
from warband_core.rules.interface.messages import Action
from warband_core.tournament.games import trial_game
from warband_core.tournament.tournament import Tournament
from warband_core.wording import key_in_words, value_in_words


class CheckedList(NamedTuple):
    """An army list that the rules have accepted."""

    actions: Sequence[Action]
    remarks: Sequence[str]


def check_list(
    game: Game, data: Mapping[str, Any], lines: Sequence[str], notary: Notary
) -> CheckedList:
    """Read a list, and muster it in a trial `game`."""
    read = game.refereeing_rules()[0].read_list(game.view(), data, lines)
    if read is None:
        fix = "Ask the organiser to take lists as plain text"
        raise Illegal("lists", f"This tournament's rules do not read this army list. {fix}.")
    if isinstance(read, Refusal):
        raise illegal(read)
    given, remarks = (read.actions, read.remarks) if isinstance(read, ListReading) else (read, ())
    if lines and not (data or given):
        fix = "send a row of headings with the list below it, or JSON or TOML"
        raise Malformed("malformed", f"The rules find nothing in this text; {fix}.")
    actions = [game.codec.action(encode(action)) for action in given]
    if not game.log.takes("entry.words") and (bare := left_out(actions)) != actions:
        actions, remarks = bare, (*remarks, "This older tournament keeps no names or texts.")
    for action in actions:
        game.append(draft_entry(game, Request("a1", action), notary))
    return CheckedList(actions, remarks)


def list_offer(t: Tournament, notary: Notary) -> Offer | None:
    """The rules' own form for mustering, where what it builds is a whole list."""
    game = trial_game(t, notary)
    for offer in offers_for(game, "a1", game.seq):
        if offer.inputs and all(isinstance(i, Picks) and len(i.path) == 1 for i in offer.inputs):
            with contextlib.suppress(Illegal, Malformed):
                data = decode(encode(offer.action), dict[str, Any], "A list")
                check_list(trial_game(t, notary), data, (), notary)
                return offer if t.log.takes("entry.words") else without_fields_for_words(offer)
    return None


def list_face(t: Tournament, unbegun: Game | None, actions: Sequence[object]) -> Face:
    """A list by its names. Without a game, or rules that show lists, they come from the packs."""
    if unbegun:
        read = [unbegun.codec.action(encode(action)) for action in actions]
        read, words = taken_out(read, Random(0).randbytes)
        if face := unbegun.refereeing_rules()[0].show_list(unbegun.view(), read):
            return convert(as_written(face, words), Face, "A list") if words else face
    names = dict(_names_in(convert(t.setup.game.content if t.setup.game else {}, object, "A pack")))
    parts = [
        _plain_face(key, each, names)
        for action in convert(actions, list[dict[str, Any]], "A list")
        for key, value in action.items()
        if key != "type"
        for each in (value if isinstance(value, list) else [value])
    ]
    return Face("Army list", "flag", parts=tuple(parts))


def _names_in(content: object) -> Iterator[tuple[str, str]]:
    for key, each in content.items() if isinstance(content, dict) else ():
        if isinstance(each, dict) and isinstance(each.get("name"), str):
            yield key, each["name"]
        else:
            yield from _names_in(each)


def _plain_face(key: str, value: object, names: Mapping[str, str]) -> Face:
    if not isinstance(value, dict):
        title = value_in_words(value, names)
        return Face(title if isinstance(value, str) else f"{key_in_words(key)}: {title}")
    facts = [(key_in_words(k), value_in_words(v, names)) for k, v in value.items() if k != "name"]
    return Face(str(value.get("name", key_in_words(key))), numbers=tuple(facts))
