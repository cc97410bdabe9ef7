"""Saying so when a tiebreak, the lot or the seeding chose the winner."""

from warband_core.rules.loading import contributions
from warband_core.tournament.matches import Pairing, pairings
from warband_core.tournament.standings import champion, standings
from warband_core.tournament.state import State
from warband_core.tournament.story.phrases import named, some_players
from warband_core.tournament.tournament import Tournament


def tie_at_the_top(t: Tournament, state: State) -> str | None:
    """How a finished tournament's winner was told from those on as many points."""
    if state.finished and (final := final_of(state)) and final.result and not final.result.winner:
        return final_in_words(t, state)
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
        how = f"on points, and came ahead on the tiebreak “{name}”"
    others = some_players([row.entrant.id for row in level])
    return named(t, f"{{{first.entrant.id}}} finished level with {others} {how}.")


def final_of(state: State) -> Pairing | None:
    """The pairing that made the champion, if one did: others may simply have dropped out."""
    won = champion(state)
    last = pairings(state, state.rounds[-1]) if won else []
    return last[0] if len(last) == 1 and last[0].result else None


def final_in_words(t: Tournament, state: State) -> str | None:
    if not ((final := final_of(state)) and final.result and (won := champion(state))):
        return None
    other = next(entrant for entrant in final.paired if entrant != won)
    scores = final.game_points if state.boards > 1 else final.result.vp
    score = f" {float(scores[won]):g}–{float(scores[other]):g}" if any(scores.values()) else ""
    if final.result.forfeit:
        return named(t, f"{{{won}}} won the final against {{{other}}} by forfeit.")
    if final.result.winner:
        return named(t, f"{{{won}}} beat {{{other}}}{score} in the final.")
    return named(
        t, f"The final was drawn{score}, so {{{won}}} beat {{{other}}} as the higher seed."
    )
