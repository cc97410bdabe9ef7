"""Whom a quiet game waits for. It is worked out from the log, so all nodes agree on it."""

import contextlib
from datetime import datetime

from warband_core.errors import PluginFailed
from warband_core.game.referee.offers import waiting_for
from warband_core.game.state.game import Game
from warband_core.tournament.tournament import Tournament
from warband_core.wording import listed
from warband_service.games.play.screen import due_seats


def is_step(game: Game, seq: int) -> bool:
    """Whether an entry can change who is waited for, as a new link or a restore cannot."""
    tips, records = game.history.tips, game.history.records
    return not seq or (tips[seq], records[seq].requests) != (
        tips[seq - 1],
        records[seq - 1].requests,
    )


def turn_in_words(t: Tournament, game: Game, seq: int, quiet_seconds: float) -> str | None:
    """With `{p1}` for names. None unless the game still stands where entry `seq` left it."""
    state, place = t.state, game.setup.table
    table = place and state.table_of_game(game.log.id, place.round, place.table)
    if not (place and table and table.awaits_result) or state.finished:
        return None
    if any(is_step(game, later) for later in range(seq + 1, game.seq + 1)):
        return None
    reminded = _reminded_before(game, seq, quiet_seconds)
    players = [f"{{{place.players[seat]}}}" for seat in due_seats(game) if seat not in reminded]
    where = t.table_name(place.round, table.number, t.seq)
    return f"{where} waits for {listed(players)}." if players else None


def _reminded_before(game: Game, seq: int, quiet_seconds: float) -> set[str]:
    """Who was waited for in the last quiet spell, and has done nothing since.

    Where both sides act at once, one side's moves must not remind the other again and again.
    """
    entries, requests = game.entries, game.record.requests
    steps = (step for step in range(seq - 1, -1, -1) if is_step(game, step))
    later = seq
    for step in () if requests else steps:
        began, ended = (datetime.fromisoformat(entries[each].at) for each in (step, later))
        if (ended - began).total_seconds() >= quiet_seconds:
            acted = {entry.actor for entry in entries[later : seq + 1]}
            with contextlib.suppress(PluginFailed):
                asked = game.history.records[step].requests
                return set() if asked else set(waiting_for(game, step)) - acted
            break
        later = step
    return set()
