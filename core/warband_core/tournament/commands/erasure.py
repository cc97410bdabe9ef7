"""Erasing a person from a tournament and all its games. Every signature stays valid."""

import re
from collections.abc import Collection, Iterator
from typing import NamedTuple

from msgspec import Struct

from warband_core.errors import Malformed, WrongMoment
from warband_core.game import actions as game_actions
from warband_core.game.referee.rulings import sealed_texts
from warband_core.game.state.game import Game
from warband_core.log.checkpoint import parse_checkpoint
from warband_core.log.log import Log
from warband_core.log.sealing import WORDS, Sealed
from warband_core.tournament.actions import Erase, ResultAction
from warband_core.tournament.commands.drafting import Drafting
from warband_core.tournament.tournament import Tournament, searchable


class EraseName(NamedTuple):
    """A team's names, or a player's with the words of their lists, and the chosen texts."""

    player: str
    texts: Collection[str] = ()


class Mention(Struct):
    sealed: str
    log: str
    seq: int
    text: str


def mentions(tournament: Tournament, games: Collection[Game], player: str) -> list[Mention]:
    """The reasons, narrations and teams' names that hold a word of a name, for choosing among."""
    names = " ".join(filter(None, map(tournament.log.text, _names_of(tournament, player))))
    words = [
        word for word in re.findall(r"\w+", searchable(names)) if word[1:] or not word.isascii()
    ]
    if not words:
        return []
    # Other scripts may have no spaces, or put endings on a name.
    name = re.compile("|".join(rf"(?<![a-z]){w}(?![a-z])" if w.isascii() else w for w in words))
    repeated = {own for own, _ in _copies(tournament, games)}
    repeated |= {seal.sealed for seal in _names_of(tournament, player)}
    return [
        mention
        for log in (tournament.log, *(game.log for game in games))
        for mention in _free_texts(log)
        if mention.sealed not in repeated and name.search(searchable(mention.text))
    ]


def erase_name(drafting: Drafting, command: EraseName) -> Erase:
    tournament, by, games = drafting.tournament, drafting.requester.by, drafting.games.values()
    drafting.requester.need_organiser("erase a name")
    player, left = command.player, set(command.texts)
    left.update(*(pair for pair in _copies(tournament, games) if not left.isdisjoint(pair)))
    for game in games:
        if found := sorted(left.intersection(sealed_texts(game))):
            request = game_actions.Request(by, game_actions.Erase(tuple(found)))
            drafting.write_to_game(game, request)
            left.difference_update(found)
    if unknown := left - tournament.log.openings.keys():
        detail = f"'{min(unknown)[:80]}' is no text of this tournament or its games"
        raise Malformed("not-erasable", f"{detail}; choose from the player's /mentions.")
    is_team = player in tournament.state.teams | tournament.state.dissolved
    lists = {
        seal.sealed for seal in ([] if is_team else tournament.state.ever_entered(player).lists)
    }
    names = {seal.sealed for seal in _names_of(tournament, player)}
    names |= {
        o.digest for o in tournament.log.openings.values() if (o.slot, o.to) == (WORDS, player)
    }
    names = (names | lists & tournament.state.text_lists) & tournament.log.openings.keys()
    if not (names or left or drafting.game_drafts):
        raise WrongMoment("no-change", "That name is already erased.")
    return Erase(tuple(sorted(names | left)), player)


def _copies(tournament: Tournament, games: Collection[Game]) -> list[tuple[str, str]]:
    """The reason for a hosted result stands twice: in the tournament, and in the game."""
    by_origin, copies = {game.log.origin: game for game in games}, []
    for entry in tournament.entries:
        if isinstance(entry.action, ResultAction) and (text := tournament.log.text(entry.reason)):
            ending = parse_checkpoint(entry.action.checkpoint or "")
            if ending and (game := by_origin.get(ending.origin)):
                theirs = game.history.entries[ending.size - 1].reason
                if entry.reason and theirs and game.log.text(theirs) == text:
                    copies.append((entry.reason.sealed, theirs.sealed))
    return copies


def _names_of(tournament: Tournament, player: str) -> list[Sealed]:
    if team := (tournament.state.teams | tournament.state.dissolved).get(player):
        return [*team.earlier_names, *filter(None, [team.name])]
    entered = tournament.state.ever_entered(player)
    return [*entered.earlier_names, entered.person.name]


def _free_texts(log: Log) -> Iterator[Mention]:
    for opening in log.openings_where(
        lambda o: o.to is None and o.slot.startswith(("reason", "narration", WORDS, "teams/"))
    ):
        yield Mention(opening.digest, log.id, opening.seq, log.text(Sealed(opening.digest)) or "")
