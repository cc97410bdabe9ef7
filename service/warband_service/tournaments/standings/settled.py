"""The standings on a player's own page, which others' results leave alone until the round is in."""

import asyncio
from weakref import WeakKeyDictionary

from warband_core.tournament.tournament import Tournament
from warband_service.hosting.affected import affected_by, is_mid_round
from warband_service.tournaments.page import TournamentPage
from warband_service.tournaments.standings.views import Of, Standings, standings_of, standings_view

# Each with the latest entry for which it is known to hold.
_KEPT: WeakKeyDictionary[Tournament, dict[Of, tuple[int, asyncio.Future[Standings]]]]
_KEPT = WeakKeyDictionary()


async def settled_standings(page: TournamentPage, of: Of) -> Standings:
    t, state = page.tournament, page.tournament.state
    if not is_mid_round(t, state):
        return await standings_of(page.hosted, None, of)
    kept = _KEPT.setdefault(t, {})
    seq, standings = kept.get(of, (0, None))
    if standings is None or affected_by(t, state, t.entries[seq + 1 :]).figures:
        work = asyncio.to_thread(standings_view, t, state, t.seq, len(state.rounds) - 1, of)
        standings = asyncio.ensure_future(work)
    kept[of] = t.seq, standings
    return await asyncio.shield(standings)
