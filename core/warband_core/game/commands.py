"""What somebody asks of a game, where the action depends on how the game stands by then."""

import contextlib
from collections.abc import Mapping
from typing import NamedTuple

from msgspec import Raw

from warband_core.decoding import free_text, prose
from warband_core.errors import NotYours, PluginFailed, WrongMoment
from warband_core.game.actions import Claim, Erase, Redo, Request, Ruling, SetClock, Tell, Undo
from warband_core.game.referee.clock import check_changes_clocks
from warband_core.game.referee.dice import check_nonce
from warband_core.game.referee.rulings import AGREEMENT, RULING, erasable
from warband_core.game.referee.undo import default_target
from warband_core.game.state.codec import GameEntry
from warband_core.game.state.game import Game
from warband_core.log.entry import Draft
from warband_core.rules.interface.events import Ended, Result
from warband_core.rules.interface.messages import SIDES, Action, Side


class Play(NamedTuple):
    """An action as JSON, which only the game's own plugins can read."""

    action: Raw
    for_seat: str | None = None
    narration: str | None = None
    nonce: str = ""


class TakeBack(NamedTuple):
    """Undo to just before the caller's last action."""


class End(NamedTuple):
    """A judge's ruling that ends the game; from a seat, a proposal to end it."""

    winner: Side | None = None
    score: Mapping[Side, int] | None = None
    """By default, the score so far."""
    words: str | None = None


class TellStory(NamedTuple):
    text: str
    about: int | None = None


class EraseTexts(NamedTuple):
    """All the free text of one entry."""

    seq: int


Command = Play | TakeBack | End | TellStory | EraseTexts | Action


def request_for(game: Game, by: str, command: Command, reason: str | None = None) -> Request:
    match command:
        case Play(action, for_seat, narration, nonce):
            game.refereeing_rules()
            narration = prose(narration, "narration")
            check_nonce(nonce)
            return Request(by, game.codec.action(action), for_seat, reason, narration, nonce)
        case TakeBack():
            return Request(by, Undo(default_target(game, by)), reason=reason)
        case Ruling(None) if not game.setup.is_judge(by):
            return request_for(game, by, End(), reason)  # From a seat, that proposes a draw.
        case End(winner, score, words):
            score = _score_so_far(game) if score is None else score
            how = RULING if game.setup.is_judge(by) else AGREEMENT
            result = Result(winner, how, {side: score.get(side, 0) for side in SIDES})
            return Request(by, Ruling(result), None, reason, free_text(words, "result.reason"))
        case Claim() | SetClock():
            game.log.check_takes("open.clock")
            if isinstance(command, SetClock) and game.setup.is_judge(by):
                check_changes_clocks(game, command)
            return Request(by, command, reason=reason)
        case TellStory(text, about):
            game.log.check_takes("tell")
            return Request(by, Tell(about), narration=prose(text, "text"))
        case EraseTexts(seq):
            return Request(by, _erasure(game, by, game.history.position(seq)))
        case _:
            return Request(by, command, reason=reason)


def _erasure(game: Game, by: str, seq: int) -> Erase:
    if not game.setup.is_judge(by):  # A judge's erasure fits every format.
        game.log.check_takes("tell")
    if digests := erasable(game, by, seq):
        return Erase(tuple(digests))
    if any(seal.sealed in game.log.openings for seal in game.entries[seq].texts().values()):
        raise NotYours("not-yours", "Only its author or a judge may erase that.")
    raise WrongMoment("no-change", "That has no words to erase, or they are already erased.")


def check_not_stale(game: Game, after: int | None) -> None:
    if after is not None and not game.history.last_step(game.seq) <= after <= game.seq:
        raise WrongMoment("stale", "The game moved on just then, so that was not done. Look again.")


def entry_repeated(game: Game, request: Request, draft: Draft) -> GameEntry | None:
    """The open request, or the ruling just made, that `draft` would only say again."""
    if not isinstance(request.action, Undo | Redo | Ruling):
        return None
    events = game.codec.read_fully(draft.seq, draft.line, {}).events
    said = (request.by, events, request.reason, request.narration)
    latest = game.history.last_step(game.seq)
    for seq in [latest] if isinstance(events[0], Ended) else game.record.requests:
        entry, text = game.entries[seq], game.log.text
        if (entry.by, entry.events, text(entry.reason), text(entry.narration)) == said:
            return entry
    return None


def _score_so_far(game: Game) -> Mapping[Side, int]:
    with contextlib.suppress(PluginFailed):
        return game.rules()[0].score(game.view())
    return {}
