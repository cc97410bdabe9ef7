"""Saying so when a tiebreak or the lot chose the winner."""

from warband_core.rules.loading import contributions
from warband_core.tournament.standings import champion, standings
from warband_core.tournament.state import State
from warband_core.tournament.story import named, some_players
from warband_core.tournament.tournament import Tournament


def tie_at_the_top(t: Tournament, state: State) -> str | None:
    """How a finished tournament's winner was told from those on as many points."""
    if not state.finished or champion(state) or (state.cut and state.rounds[-1].cut):
        return None
    first, *rest = standings(state, t.setup, t.catalogue)
    if first.decided_by == "points":
        return None
    level = [row for row in rest if row.entrant.points == first.entrant.points]
    if first.decided_by == "draw":
        values = [each.value for each in first.tiebreaks.values()]
        level = [row for row in level if [each.value for each in row.tiebreaks.values()] == values]
        how = "on points and on every tiebreak, so it was settled by lot: a random draw"
    else:
        name = contributions.pick(contributions.tiebreaks(t.catalogue), first.decided_by).it.name
        how = f"on points, and is ahead on the tiebreak “{name}”"
    others = some_players([row.entrant.id for row in level])
    return named(t, f"{{{first.entrant.id}}} was level with {others} {how}.")
