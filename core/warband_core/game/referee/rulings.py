"""Refereeing what is not play: rulings, answers to requests, new tokens and erasures."""

from warband_core.errors import Malformed, NotFound, NotYours, WrongMoment
from warband_core.game.actions import (
    Accept,
    Decline,
    Declined,
    EndingProposed,
    Erased,
    Noted,
    Request,
    Restore,
    Restored,
    TokenReplaced,
    UndoRequested,
)
from warband_core.game.referee.undo import go_back
from warband_core.game.state.game import Game
from warband_core.log.entry import HOST
from warband_core.rules.interface.events import Ended, Result
from warband_core.rules.interface.messages import Event, side_of

RULING, AGREEMENT = "ruling", "agreement"


def referee_ruling(game: Game, request: Request, result: Result | None) -> Event:
    """Referee a judge's ruling. It needs no plugin, so that any game can be ended."""
    if request.reason is None:
        raise Malformed("reason-required", "Give a `reason`.")
    # A tournament's host rules as the two players have both reported.
    if game.setup.is_judge(request.by) or (request.by == HOST and game.setup.table):
        return Ended(Result(result.winner, RULING, result.score)) if result else Noted()
    if request.by not in game.setup.seats or request.by in game.progress.conceded:
        raise NotYours("not-yours", "Only a seat that is still playing may propose an ending.")
    if game.progress.result:
        raise WrongMoment("game-over", "The game is over; only a judge can change its result.")
    if result is None:
        raise Malformed("malformed", "Give the `result` that you propose.")
    return EndingProposed(request.by, Result(result.winner, AGREEMENT, result.score))


def referee_answer(game: Game, by: str, answer: Accept | Decline) -> Event:
    asked = _open_request(game, answer)
    withdrawing = isinstance(answer, Decline) and by == asked.seat
    opposed = by in game.setup.seats and side_of(by) != side_of(asked.seat)
    if not (opposed or withdrawing):
        raise NotYours("not-yours", "Only a seat of the other side may answer that request.")
    if isinstance(answer, Decline):
        return Declined(answer.request)
    if by in game.progress.conceded and not game.progress.result:
        raise NotYours("not-yours", "You have conceded; a seat that is still playing must answer.")
    if isinstance(asked, EndingProposed):
        return Ended(asked.result)
    return go_back(game, asked.to, "consent", asked.redo)


def referee_new_token(game: Game, by: str, holder: str) -> Event:
    setup = game.setup
    holders = setup.token_holders()
    if setup.table:
        detail = "This is a tournament's game: replace the player's token in the tournament."
        raise WrongMoment("tournament-game", detail)
    if holder not in holders:
        raise NotFound("no-such-seat", f"This game's tokens are held by: {', '.join(holders)}.")
    if by not in (holder, HOST) and not setup.is_judge(by):
        raise NotYours("not-yours", "Only that seat or a judge may replace its token.")
    return TokenReplaced(holder)


def referee_erasure(game: Game, by: str, digests: tuple[str, ...]) -> Event:
    if by != HOST and not game.setup.is_judge(by):
        places = game.text_places()
        own = all(each in places and may_erase(game, by, *places[each]) for each in digests)
        if not (digests and own):
            raise NotYours("not-yours", "Only its author or a judge may erase that.")
    elif not sealed_texts(game).keys() >= set(digests):
        raise Malformed("not-erasable", "Only names and free text can be erased.")
    return Erased(digests)


def erasable(game: Game, by: str, seq: int) -> list[str]:
    """The digests of an entry's free text that is still there, and that they may erase."""
    return sorted(
        seal.sealed
        for slot, seal in game.entries[seq].texts().items()
        if seal.sealed in game.log.openings and may_erase(game, by, seq, slot)
    )


def may_erase(game: Game, by: str, seq: int, slot: str) -> bool:
    setup, entry = game.setup, game.entries[seq]
    if by not in setup.seats:
        return setup.is_judge(by)
    # A fork may have no judge to erase what its parent's judge told.
    orphaned = entry.inherited and entry.by not in setup.seats
    # Whoever acts for a seat gives their own reason and narration, but that seat's other words.
    theirs = entry.actor == by and slot not in ("reason", "narration")
    return game.log.takes("tell") and (entry.by == by or theirs or orphaned)


def referee_restore(by: str, restore: Restore) -> Event:
    if by != HOST:
        raise NotYours("not-yours", "Only the host declares a restore.")
    return Restored(restore.backup, restore.commitment)


def sealed_texts(game: Game) -> dict[str, tuple[int, str]]:
    """The entry and slot of every name and piece of free text, by digest."""
    texts = {sealed.sealed: (0, f"names/{seat}") for seat, sealed in game.setup.names.items()}
    return {**texts, **game.text_places()}


def _open_request(game: Game, answer: Accept | Decline) -> UndoRequested | EndingProposed:
    kind = UndoRequested if answer.kind == "undo" else EndingProposed
    seq = answer.request
    if not 0 <= seq <= game.seq or kind not in map(type, game.history.entries[seq].events):
        raise NotFound("no-such-request", f"Entry {seq} is no request for an {answer.kind}.")
    if seq not in game.record.requests:
        detail = "That request has lapsed: it was answered or replaced, or play moved on."
        raise WrongMoment("request-lapsed", detail)
    return game.record.requests[seq]
